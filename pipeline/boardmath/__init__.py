"""The mathematics of board games. The names in `__all__` are the public API; the rest is private."""

__version__ = "0.1.0"

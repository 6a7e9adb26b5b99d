"""The boardmath command."""

"""A released import path."""

from boardmath.core.compiled import compiled, inlined, jitable, outlined

__all__ = ["compiled", "inlined", "jitable", "outlined"]

"""A released import path."""

from boardmath.monopoly.play.maths.record import *  # noqa: F403

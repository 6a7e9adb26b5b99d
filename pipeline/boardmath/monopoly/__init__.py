"""Monopoly, in four parts: `board`, `exact`, `play` and `trades`. Each builds on those before it."""

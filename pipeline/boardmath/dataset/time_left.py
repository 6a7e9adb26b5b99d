"""How long a build has still to go, from what its parts usually take and from its pace so far."""

import time
from collections.abc import Callable

from boardmath.core.words import counted

_SECONDS_APART = 15
_TRUST = 60
"""The usual pace counts as much as so many seconds of this build's."""


class TimeLeft:
    def __init__(self, usual_seconds_left: Callable[[], float]) -> None:
        self._usual, self._whole = usual_seconds_left, usual_seconds_left()
        self._began = self._last_told = time.monotonic()

    def news(self) -> str | None:
        """A sentence, unless the last was a moment ago or the end is near."""
        now = time.monotonic()
        if now - self._last_told < _SECONDS_APART:
            return None
        self._last_told, usual = now, self._usual()
        seconds = usual * (now - self._began + _TRUST) / (max(0, self._whole - usual) + _TRUST)
        if seconds < _SECONDS_APART:
            return None
        if seconds < 55:
            return f"The build has about {10 * round(seconds / 10)} seconds left."
        return f"The build has about {counted(round(seconds / 60), 'minute')} left."

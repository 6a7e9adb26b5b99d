"""What a run of training is given. The shipped weights come from the defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    seed: int = 2026
    generations: int = 16
    """At most."""
    boards: int = 400
    """Drawn for each generation, and fewer for the first ones. Each gets 25 games."""
    remembered: int = 5
    """The generations whose games a fit learns from."""
    steps: int = 12_000
    match_games: int = 400
    """In which one player with the new weights meets three with the old."""
    patience: int = 6
    """It stops once the gains of so many generations add up to nothing."""

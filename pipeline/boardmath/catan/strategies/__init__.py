"""How players choose their moves."""

from typing import Literal, get_args

StrategyName = Literal["random", "greedy", "expert"]
NAMES: tuple[StrategyName, ...] = get_args(StrategyName)

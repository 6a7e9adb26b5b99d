"""A game as a PettingZoo environment."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from boardmath.errors import InputError

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError("boardmath.env needs PettingZoo: install boardmath with the extra `env`") from error

BOUND = 100.0
"""No observed figure is larger."""


class Environment(AECEnv):  # type: ignore[misc]
    """An action is a number, and means the same move in every position. The winner gets 1, and the rest 0."""

    metadata: ClassVar = {"name": "boardmath_v1", "render_modes": [], "is_parallelizable": False}

    def __init__(self, begin: Callable[[int], Any]) -> None:
        """`begin` gives the `Game` with a seed."""
        super().__init__()
        self._begin, self._seeds, self.render_mode = begin, np.random.default_rng(), None
        self.game = begin(1)
        """The game that is under way."""
        self.possible_agents, steward = self.game.players, self.game._steward
        if self.game.player is None:
            raise InputError("that game is over already")
        actions, size = steward.slots()[1], len(steward.observe(0))
        self.action_spaces = {name: spaces.Discrete(actions) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(-BOUND, BOUND, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """With a seed, it is the game that `Game` plays with it. Later games follow from that seed."""
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.game = self._begin(int(self._seeds.integers(2**62)) if seed is None else seed)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (
            dict.fromkeys(self.agents, 0.0),
            dict.fromkeys(self.agents, 0.0),
        )
        self.terminations, self.truncations = (
            dict.fromkeys(self.agents, False),
            dict.fromkeys(self.agents, False),
        )
        self.infos: dict[str, Any] = {name: {} for name in self.agents}
        self._go_on()

    def moves(self) -> dict[int, dict[str, Any]]:
        """The legal actions, each with the move that it stands for."""
        return dict(zip(self.game._steward.slots()[0], self.game.moves(), strict=True))

    def observe(self, agent: str) -> dict[str, Any]:
        steward = self.game._steward
        slots, count = steward.slots()
        mask = np.zeros(count, np.int8)
        mask[slots] = agent == self.game.player
        seen = steward.observe(self.possible_agents.index(agent))
        return {"observation": seen.clip(-BOUND, BOUND), "action_mask": mask}

    def step(self, action: Any) -> None:
        """It also takes any legal move as a dict, such as a hint."""
        if self.game.player is None:
            self._was_dead_step(action)
            return
        if not isinstance(action, dict):
            moves = self.moves()
            if action is None or int(action) not in moves:
                raise InputError(f"action {action} isn't legal now: the action_mask shows those that are")
            action = moves[int(action)]
        self.game.play(action)
        self._go_on()

    def _go_on(self) -> None:
        self.agent_selection = self.game.player or self.agents[0]
        if self.game.winner:
            ended = self.truncations if self.game._steward.is_cut_short else self.terminations
            ended |= dict.fromkeys(self.agents, True)
            self.rewards[self.game.winner] = 1.0
            self._accumulate_rewards()

    def render(self) -> None:
        """There is no picture. The site's review draws a game's record."""

    def close(self) -> None:
        """It holds nothing that needs closing."""

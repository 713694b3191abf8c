"""Any rules as a PettingZoo environment. It needs the extra: `pip install kinarow[pettingzoo]`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from . import _environment
from ._kinarow import Game

__all__ = ["env", "raw_env"]

_SIDES = {"player_0": "first", "player_1": "second"}
_AGENTS = {side: agent for agent, side in _SIDES.items()}

Observation = dict[str, NDArray[np.int8]]


def env(rules: str, **options: Any) -> AECEnv[str, Observation, int]:
    """A `raw_env` with these arguments, which refuses to be used before its `reset`."""
    return OrderEnforcingWrapper(raw_env(rules, **options))


class raw_env(AECEnv[str, Observation, int]):
    """A game between "player_0", who begins, and "player_1". With several stones a turn, the same
    agent acts several times.

    An agent observes a dict of int8 arrays: "observation" is `(height, width, 2)` with its own
    stones first, and "action_mask" has its legal actions. A win gives 1, and a loss -1. An illegal
    action raises IllegalMoveError, and changes nothing. The attribute `game` is the `Game`.

    A game begins at `start`, a `Game` or its moves, and then has so many random `opening` moves.
    `render_mode` is "ansi", "human" or "rgb_array".
    """

    metadata = _environment.METADATA | {"name": "kinarow_v0", "is_parallelizable": False}

    # For a pickle that has none of its own.
    _start: Game | None = None
    _opening = 0
    _rng: np.random.Generator | None = None

    def __init__(
        self,
        rules: str,
        *,
        start: Game | str | None = None,
        opening: int = 0,
        render_mode: str | None = None,
    ) -> None:
        rng = np.random.default_rng()
        self._start, self._opening = _environment.new_game(rules, start, 0, rng), opening
        self.game = _environment.new_game(rules, start, opening, rng)
        self.render_mode = _environment.checked(render_mode)
        self.possible_agents = list(_SIDES)
        actions = self.game.action_count
        shapes = {"observation": (*self.game.shape, 2), "action_mask": (actions,)}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(actions) for agent in _SIDES
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict({key: spaces.Box(0, 1, shapes[key], np.int8) for key in shapes})
            for agent in _SIDES
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. `options` may give it a `start` or an `opening` of its own."""
        # PettingZoo's conformance test gives one that is itself called "options".
        given = {name: value for name, value in (options or {}).items() if name != "options"}
        given = _environment.checked_options(given, ("start", "opening"))
        if seed is not None or self._rng is None:
            self._rng = np.random.default_rng(seed)
        start, opening = given.get("start", self._start), given.get("opening", self._opening)
        self.game = _environment.new_game(self.game.rules, start, opening, self._rng)
        self.agents = list(_SIDES)
        self.agent_selection = _AGENTS[self.game.to_move]
        self.rewards = dict.fromkeys(_SIDES, 0.0)
        self._cumulative_rewards = dict.fromkeys(_SIDES, 0.0)
        self.terminations = dict.fromkeys(_SIDES, False)
        self.truncations = dict.fromkeys(_SIDES, False)
        self.infos = {agent: {} for agent in _SIDES}

    def observe(self, agent: str) -> Observation:
        return {
            "observation": _environment.observation(self.game, _SIDES[agent]),
            "action_mask": _environment.mask(self.game, _SIDES[agent]),
        }

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(action)
        self.rewards = {agent: _environment.reward(self.game, _SIDES[agent]) for agent in _SIDES}
        self.terminations = dict.fromkeys(_SIDES, self.game.done)
        self.agent_selection = _AGENTS[self.game.to_move]
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return _environment.render(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

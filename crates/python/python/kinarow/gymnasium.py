"""Any rules against the engine, as a Gymnasium environment: `pip install kinarow[gymnasium]`.

Importing it registers `gymnasium.make("kinarow/Engine-v0", rules=...)`.
"""

from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _environment
from ._errors import IllegalMoveError, KinarowError, RulesError
from ._kinarow import Engine, Game

__all__ = ["EngineEnv", "env"]

_ID = "kinarow/Engine-v0"
_SIDES = ("first", "second")

Observation = NDArray[np.int8]


def env(rules: str, level: str | int = "easy", **options: Any) -> gymnasium.Env[Observation, Any]:
    """An `EngineEnv` with these arguments, as `gymnasium.make` wraps it."""
    return gymnasium.make(_ID, rules=rules, level=level, **options)


class EngineEnv(gymnasium.Env[Observation, Any]):
    """A game against the engine at a `level`. The agent's `side` is first, second or random.

    The engine searches up to so many `nodes` for a move, so a seed repeats its games.

    An observation is `(height, width, 2)` of int8, with the agent's stones first. The legal actions
    are in `info["action_mask"]` and `action_masks()`. A win gives 1, and a loss -1. An illegal
    action of the action space loses at once, and `info["illegal"]` says why. The attribute `game`
    is the `Game`, and `side` is the agent's side in it.

    `render_mode` is "ansi", "human" or "rgb_array".
    """

    metadata = _environment.METADATA

    def __init__(
        self,
        rules: str,
        level: str | int = "easy",
        *,
        side: Literal["first", "second", "random"] = "first",
        nodes: int = 20_000,
        render_mode: str | None = None,
    ) -> None:
        if side not in (*_SIDES, "random"):
            raise KinarowError(f"side must be first, second or random, not {side!r}")
        if not isinstance(nodes, int | np.integer) or not 0 <= nodes < 1 << 64:
            raise KinarowError(f"nodes must be a count, not {nodes!r}")
        self.game, self._engine, self._nodes = Game(rules), Engine(level), int(nodes)
        self._sides = _SIDES if side == "random" else (side,)
        self.side: str = self._sides[0]
        self._is_running = False
        self.render_mode = _environment.checked(render_mode)
        self.action_space = spaces.Discrete(self.game.action_count)
        self.observation_space = spaces.Box(0, 1, (*self.game.shape, 2), np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = Game(self.game.rules)
        self.side = self._sides[self.np_random.integers(len(self._sides))]
        self._engine = Engine(self._engine.level, seed=self.np_random.integers(1 << 63))
        self._let_engine_move()
        if self.game.done:
            raise RulesError(f"{self.game.rules} is over before the second player can move")
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_running:
            raise IllegalMoveError("no game is under way: call reset")
        try:
            self.game.play(action)
        except IllegalMoveError as error:
            if isinstance(action, str) or not 0 <= action < self.game.action_count:
                raise
            self._is_running = False
            observation, info = self._observe()
            return observation, -1.0, True, False, info | {"illegal": str(error)}
        self._let_engine_move()
        observation, info = self._observe()
        return observation, _environment.reward(self.game, self.side), self.game.done, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's MaskablePPO asks for."""
        return _environment.mask(self.game, self.side).astype(np.bool_) & self._is_running

    def render(self) -> Any:
        return _environment.render(self.game, self.render_mode)

    def _let_engine_move(self) -> None:
        while not self.game.done and self.game.to_move != self.side:
            self.game.play(self._engine.search(self.game, nodes=self._nodes).best)
        self._is_running = not self.game.done
        if self.render_mode == "human":
            self.render()

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        info = {"action_mask": self.action_masks().astype(np.int8)}
        return _environment.observation(self.game, self.side), info


gymnasium.register(_ID, entry_point=f"{__name__}:EngineEnv")

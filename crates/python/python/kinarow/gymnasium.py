"""Any rules against the engine, as a Gymnasium environment: `pip install kinarow[gymnasium]`.

Importing it registers `gymnasium.make("kinarow/Engine-v0", rules=...)`.
"""

from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import WrapperSpec
from numpy.typing import NDArray

from . import _environment
from ._errors import IllegalMoveError, KinarowError, RulesError
from ._kinarow import Batch, Engine, Game
from ._match import Player, mover
from ._results import Analysis

__all__ = ["ActionMasks", "EngineEnv", "env"]

_ID = "kinarow/Engine-v0"
_SIDES = ("first", "second")
# Each move has an engine of its own, so that a copy of the environment lacks nothing.
_MEMORY = 4 << 20
# The full engine draws among so many best moves, if they expect at most so much less than the best.
_CHOICES, _MARGIN = 3, 0.02
# A proved win or loss may also be longer or shorter by this share of the best one's stones.
_DETOUR = 0.125
_OPENING_TRIES = 100

Observation = NDArray[np.int8]


def env(rules: str, level: str | int = "easy", **options: Any) -> "ActionMasks":
    """An `EngineEnv` with these arguments, as `gymnasium.make` wraps it."""
    made = gymnasium.make(_ID, rules=rules, level=level, **options)
    return made if isinstance(made, ActionMasks) else ActionMasks(made)


def _is_as_good(other: Analysis, best: Analysis) -> bool:
    if (other.score, other.proved) == (best.score, best.proved):
        return True
    if best.proved and other.proved and other.expected == best.expected:
        stones, least = (int(analysis.score.split()[-1]) for analysis in (other, best))
        return abs(stones - least) <= _DETOUR * least
    is_decided = best.proved or best.expected in (0, 1)
    return not is_decided and other.expected > max(best.expected - _MARGIN, 0)


class ActionMasks(
    gymnasium.Wrapper[Observation, Any, Observation, Any], gymnasium.utils.RecordConstructorArgs
):
    """Hands `action_masks()` through Gymnasium's wrappers, which hide it."""

    def __init__(self, env: gymnasium.Env[Observation, Any]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        gymnasium.Wrapper.__init__(self, env)

    def action_masks(self) -> NDArray[np.bool_]:
        masks: NDArray[np.bool_] = self.env.get_wrapper_attr("action_masks")()
        return masks


class EngineEnv(gymnasium.Env[Observation, Any]):
    """A game against the engine at a `level`. The agent's `side` is first, second or random.

    The engine searches up to so many `nodes` for a move, so a seed repeats its games. An
    `opponent` takes its place: any player of `kinarow.match`, such as a function from a `Step` to
    actions. A game begins at `start`, a `Game` or its moves, and then has so many random `opening`
    moves. The `options` of `reset` may give one game a `start`, `opening` or `side` of its own.

    An observation is `(height, width, 2)` of int8, with the agent's stones first. The legal actions
    are in `info["action_mask"]` and `action_masks()`. A win gives 1, and a loss -1. An illegal
    action of the action space loses at once, and `info["illegal"]` says why. The attribute `game`
    is the `Game`, and `side` is the agent's side in it.

    `render_mode` is "ansi", "human" or "rgb_array".
    """

    metadata = _environment.METADATA

    # For a pickle that has none of its own.
    _opponent: Player | None = None
    _start: Game | None = None
    _opening = 0

    def __init__(
        self,
        rules: str,
        level: str | int = "easy",
        *,
        side: Literal["first", "second", "random"] = "first",
        nodes: int = 20_000,
        opponent: Player | None = None,
        start: Game | str | None = None,
        opening: int = 0,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(nodes, int | np.integer) or not 0 <= nodes < 1 << 64:
            raise KinarowError(f"nodes must be a count, not {nodes!r}")
        if opponent is not None:
            mover(opponent, "opponent", 0, nodes)
        self._engine, self._nodes, self._opponent = Engine(level, seed=0), int(nodes), opponent
        rng = np.random.default_rng(0)
        self._start, self._opening = _environment.new_game(rules, start, 0, rng), opening
        self.game = _environment.new_game(rules, start, opening, rng)
        self._sides = _sides(side)
        self.side: str = self._sides[0]
        self._is_running = False
        self.render_mode = _environment.checked(render_mode)
        self.action_space = spaces.Discrete(self.game.action_count)
        self.observation_space = spaces.Box(0, 1, (*self.game.shape, 2), np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        given = _environment.checked_options(options, ("start", "opening", "side"))
        sides = _sides(given["side"]) if "side" in given else self._sides
        start, opening = given.get("start", self._start), given.get("opening", self._opening)
        super().reset(seed=seed)
        # The opponent may win at once after an opening.
        for _ in range(_OPENING_TRIES if opening else 1):
            self.game = _environment.new_game(self.game.rules, start, opening, self.np_random)
            self.side = sides[self.np_random.integers(len(sides))]
            self._let_opponent_move()
            if not self.game.done:
                return self._observe()
        raise RulesError(f"{self.game.rules} is over before the {self.side} player can move")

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
        self._let_opponent_move()
        observation, info = self._observe()
        return observation, _environment.reward(self.game, self.side), self.game.done, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's MaskablePPO asks for."""
        return _environment.mask(self.game, self.side).astype(np.bool_) & self._is_running

    def render(self) -> Any:
        return _environment.render(self.game, self.render_mode)

    def _let_opponent_move(self) -> None:
        while not self.game.done and self.game.to_move != self.side:
            self.game.play(self._reply(int(self.np_random.integers(1 << 63))))
        self._is_running = not self.game.done
        if self.render_mode == "human":
            self.render()

    def _reply(self, seed: int) -> Any:
        opponent = self._engine if self._opponent is None else self._opponent
        if isinstance(opponent, Engine):
            opponent = opponent.level
        if isinstance(opponent, str | int) and opponent not in ("random", "perfect"):
            return self._engine_move(Engine(opponent, seed=seed, memory=_MEMORY))
        batch = Batch(self.game.rules, 1, seed=seed, keep_moves=True)
        batch.load(0, self.game)
        actions = np.asarray(mover(opponent, "opponent", seed, self._nodes)(batch))
        if actions.size != 1:
            raise KinarowError(f"the opponent must give one action, not {actions.size}")
        return actions.item()

    def _engine_move(self, engine: Engine) -> str:
        if engine.level != "full":
            return engine.search(self.game, nodes=self._nodes).best
        best, *others = engine.analyse(self.game, _CHOICES, nodes=self._nodes)
        alike = [best, *(other for other in others if _is_as_good(other, best))]
        return alike[self.np_random.integers(len(alike))].best

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        info = {"action_mask": self.action_masks().astype(np.int8)}
        return _environment.observation(self.game, self.side), info


def _sides(side: str) -> tuple[str, ...]:
    if side not in (*_SIDES, "random"):
        raise KinarowError(f"side must be first, second or random, not {side!r}")
    return _SIDES if side == "random" else (side,)


gymnasium.register(
    _ID,
    entry_point=f"{__name__}:EngineEnv",
    additional_wrappers=(WrapperSpec("ActionMasks", f"{__name__}:ActionMasks", {}),),
)

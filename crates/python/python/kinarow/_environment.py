"""What the two environments share."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import KinarowError, PositionError
from ._kinarow import Game, random_opening

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}

_WOOD, _BLACK, _WHITE, _GRID = (222, 184, 120), (20, 20, 20), (250, 250, 250), (150, 115, 65)
_PICTURE_SIDE = 480


def checked(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in METADATA["render_modes"]:
        raise KinarowError(f"render_mode must be ansi, human or rgb_array, not {render_mode!r}")
    return render_mode


def checked_options(options: dict[str, Any] | None, known: Collection[str]) -> dict[str, Any]:
    for name in options or {}:
        if name not in known:
            raise KinarowError(f"reset has no option {name!r}: expected {', '.join(known)}")
    return options or {}


def new_game(rules: str, start: Game | str | None, opening: int, rng: np.random.Generator) -> Game:
    """A copy of the start, after so many random moves."""
    game = start.copy() if isinstance(start, Game) else Game(rules, start)
    if game.rules != Game(rules).rules:
        raise PositionError(f"start must be a game of {rules}, not of {game.rules}")
    if game.done:
        raise PositionError("start is a game that is already over")
    return random_opening(game, opening, int(rng.integers(1 << 63))) if opening else game


def observation(game: Game, side: str) -> NDArray[np.int8]:
    """The stones of one side and then the other's, whoever is to move."""
    planes = game.observation()
    return (planes if side == game.to_move else planes[..., ::-1]).astype(np.int8)


def mask(game: Game, side: str) -> NDArray[np.int8]:
    """The actions of one side: none, unless it is to move."""
    return (game.mask() & (side == game.to_move)).astype(np.int8)


def reward(game: Game, side: str) -> float:
    return {side: 1.0, "draw": 0.0, "ongoing": 0.0}.get(game.result, -1.0)


def render(game: Game, render_mode: str | None) -> Any:
    if render_mode == "rgb_array":
        return _picture(game)
    text = f"{game}\n{game.sentence}"
    if render_mode == "human":
        print(text)
    return text if render_mode == "ansi" else None


def _picture(game: Game) -> NDArray[np.uint8]:
    side = max(_PICTURE_SIDE // max(game.shape), 1)
    offsets = (np.arange(side) + 0.5) / side - 0.5
    tiles = np.full((3, side, side, 3), _WOOD, np.uint8)
    tiles[:, 0, :] = tiles[:, :, 0] = _GRID
    is_stone = np.hypot(offsets[:, None], offsets) < 0.42
    tiles[1, is_stone], tiles[2, is_stone] = _BLACK, _WHITE
    height, width = game.shape
    return tiles[game.to_array()].swapaxes(1, 2).reshape(height * side, width * side, 3)

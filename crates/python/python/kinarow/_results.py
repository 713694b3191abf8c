"""What batches, the solver and the engine return. Fields have the names of the JSON keys."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Side = Literal["first", "second"]
Outcome = Literal["first", "second", "draw"]


class Step(NamedTuple):
    """The N games of a batch, after a step.

    observation  (N, H, W, 2) bool: the stones of the side to move, then the other's; top row first.
                 After a finished game it is of the new one, as are `mask` and `to_move`.
    mask         (N, A) bool: the legal actions.
    reward       (N,) float32, for the side that has just moved: 1, -1 or 0.
    done         (N,) bool: whether that move ended the game.
    to_move      (N,) int8: 0 for the first player, and 1 for the second.
    """

    observation: NDArray[np.bool_]
    mask: NDArray[np.bool_]
    reward: NDArray[np.float32]
    done: NDArray[np.bool_]
    to_move: NDArray[np.int8]


class Verdict(IntEnum):
    """The values of `Batch.verdicts`."""

    ONGOING = 0
    FIRST = 1
    SECOND = 2
    DRAW = 4


class Results(NamedTuple):
    """How many games each player won, and how many were drawn."""

    wins: tuple[int, int]
    draws: int


@dataclass(frozen=True, kw_only=True)
class MoveValue:
    """The `result` after one `move` with best play, and the stones to the end, its own included."""

    move: str
    result: Outcome
    plies: int | None = None


@dataclass(frozen=True, kw_only=True)
class Solution:
    """The value of a position with best play. Any `result` but "unknown" is a proof.

    `plies` counts the stones still to be placed, by both sides; it is None if only the winner was
    proved. `all_moves` is None unless it was asked for, and every move was solved in time.
    """

    rules: str
    result: Outcome | Literal["unknown"]
    plies: int | None = None
    best: str | None
    nodes: int
    all_moves: list[MoveValue] | None = None


@dataclass(frozen=True, kw_only=True)
class Within:
    """Whether the side to move wins in time: `result` is that side, "none" (proved) or "unknown".

    A win has the least number of stones as `plies`, and a `line` of moves to the end.
    """

    rules: str
    result: Side | Literal["none", "unknown"]
    plies: int | None
    best: str | None
    line: list[str] | None
    nodes: int


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """A move, `best`, and the `line` that the engine expects, which starts with it.

    `expected` is the points that the side to move can expect, from 0 to 1, and `proved` says
    whether that is exact. `score` is the same for people, such as "+120" or "win in 5".
    """

    best: str
    score: str
    expected: float
    proved: bool
    line: list[str]
    depth: int
    nodes: int


@dataclass(frozen=True, kw_only=True)
class ReviewedMove:
    """The `number`th move of a game, from 1, beside the `best` one and its `line`.

    `before` and `after` are the points that its `player` could expect, from 0 to 1. `proved` says
    whether both are exact. `turning_point` marks the loser's point of no return, on one move
    at most.
    """

    number: int
    player: Side
    move: str
    best: str
    before: float
    after: float
    proved: bool
    label: Literal["blunder", "missed-win", "mistake"] | None
    turning_point: bool = False
    line: list[str]


@dataclass(frozen=True)
class Review:
    """Every move of a game, and the game as `sgf` with comments, marks and the better lines added.

    `sgf` is None where SGF cannot show the game, as on a side of more than 52.
    """

    moves: list[ReviewedMove]
    sgf: str | None

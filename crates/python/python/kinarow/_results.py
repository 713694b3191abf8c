"""What batches, the solver and the engine return. Fields have the names of the JSON keys."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._kinarow import GameTree, Record

Side = Literal["first", "second"]
Outcome = Literal["first", "second", "draw"]


class Step(NamedTuple):
    """The N games of a batch, after a step.

    observation  (N, H, W, 2) bool: the stones of the side to move, then the other's; top row first.
                 After a finished game it is of the new one, as are `mask` and `to_move`. The
                 batch's `planes`, `channels_first` and `dtype` change it.
    mask         (N, A) bool: the legal actions.
    reward       (N,) float32, for the side that has just moved: 1, -1 or 0.
    done         (N,) bool: whether that move ended the game.
    to_move      (N,) int8: 0 for the first player, and 1 for the second.
    """

    observation: NDArray[Any]
    mask: NDArray[np.bool_]
    reward: NDArray[np.float32]
    done: NDArray[np.bool_]
    to_move: NDArray[np.int8]


class Found(NamedTuple):
    """What a `Search` has found. A finished game has action 0, rows of zeros, and its result.

    actions  (N,) int64: the actions to play.
    policy   (N, A) float32: the target for the network's policy. Each row adds up to 1.
    visits   (N, A) int32: each action's visits, with those of a subtree that was kept.
    values   (N,) float32, from -1 to 1, for the side to move. That of a proved position is exact.
    """

    actions: NDArray[np.int64]
    policy: NDArray[np.float32]
    visits: NDArray[np.int32]
    values: NDArray[np.float32]


class Positions(NamedTuple):
    """The positions before each of the P moves of some games.

    observation  (P, H, W, 2) and `mask` (P, A): as in a `Step`.
    action       (P,) int64: the move that was played.
    value        (P,) float32: the game's result for the side to move, 1, 0 or -1. Where the stones
                 show none it is the record's claim, or else NaN.
    to_move      (P,) int8: 0 for the first player, and 1 for the second.
    game         (P,) int64: the game's place among those given, from 0.
    """

    observation: NDArray[Any]
    mask: NDArray[np.bool_]
    action: NDArray[np.int64]
    value: NDArray[np.float32]
    to_move: NDArray[np.int8]
    game: NDArray[np.int64]


class Analyses(NamedTuple):
    """The engine's `actions` for the N games of a batch, with `expected` and `proved` as in an
    `Analysis`. A finished game has action 0.
    """

    actions: NDArray[np.int64]
    expected: NDArray[np.float32]
    proved: NDArray[np.bool_]


class Solutions(NamedTuple):
    """The solver's answers for the N games of a batch.

    actions        (N,) int64: a best action; 0 in a finished game, and -1 if it is unknown.
    values         (N,) float32: 1, 0 or -1 for the side to move, or NaN if it is unknown.
    plies          (N,) int32: as in a `Solution`, or -1 if that is unknown.
    action_values  (N, A) float32, with `all_moves`: each action's value for the side that plays it.
                   It is NaN for one that is illegal or unknown.
    """

    actions: NDArray[np.int64]
    values: NDArray[np.float32]
    plies: NDArray[np.int32]
    action_values: NDArray[np.float32] | None


@dataclass(frozen=True)
class MatchResult:
    """How the first of two agents did in a `match`.

    `score` is its share of the points, `interval` the 95% interval of that, and `elo` the rating
    difference that gives such a score. In `records` it is the first player at the even indices.
    """

    score: float
    interval: tuple[float, float]
    elo: float
    wins: int
    draws: int
    losses: int
    records: "list[Record]" = field(repr=False)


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
class LineMoveValue:
    """As `MoveValue`, for a cell of a `LineGame`."""

    move: int
    result: Outcome
    plies: int | None = None


@dataclass(frozen=True, kw_only=True)
class LineSolution:
    """As `Solution`, for a `LineGame`: its moves are the numbers of cells."""

    result: Outcome | Literal["unknown"]
    plies: int | None = None
    best: int | None
    nodes: int
    all_moves: list[LineMoveValue] | None = None


@dataclass(frozen=True, kw_only=True)
class MoveWithin:
    """Whether one `move` wins in time, and in how many stones, its own included."""

    move: str
    result: Side | Literal["none", "unknown"]
    plies: int | None


@dataclass(frozen=True, kw_only=True)
class Within:
    """Whether the side to move wins in time: `result` is that side, "none" (proved) or "unknown".

    A win has a `line` of moves to the end, and its stones as `plies`. From `solve_within` without
    `weak` that is the least number, or None if a limit came first. `all_moves` is None unless it
    was asked for.
    """

    rules: str
    result: Side | Literal["none", "unknown"]
    plies: int | None
    best: str | None
    line: list[str] | None
    nodes: int
    all_moves: list[MoveWithin] | None = None


@dataclass(frozen=True, kw_only=True)
class WinTree(Within):
    """A win with its `tree`: the game, and after it every defence that matters, the longest first.

    The cursor is on the position that was solved. `complete` is false if a limit cut it short.
    """

    tree: "GameTree | None"
    complete: bool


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
class LineAnalysis:
    """As `Analysis`, for a `LineGame`: its moves are the numbers of cells."""

    best: int
    score: str
    expected: float
    proved: bool
    line: list[int]
    depth: int
    nodes: int


@dataclass(frozen=True)
class Threat:
    """Some stones of one side on one line, which lack so many `missing` stones for a win.

    Its `points` complete a four, or make a three an open four. The names serve for any k.
    """

    shape: Literal["open-four", "four", "open-three"]
    missing: int
    points: list[str]


@dataclass(frozen=True)
class Explanation:
    """What a move does: the threats that it `makes`, and those of the opponent that it `blocks`.

    `text` says it in words that follow the move's name, and is empty for a quiet move.
    """

    wins: bool
    loses: bool
    foul: Literal["overline", "double-four", "double-three"] | None
    makes: list[Threat]
    forks: bool
    blocks: list[Threat]
    blocks_fork: bool
    text: str


@dataclass(frozen=True, kw_only=True)
class ReviewedMove:
    """The `number`th move of a game, from 1, beside the `best` one and its `line`.

    `before` and `after` are the points that its `player` could expect, from 0 to 1. `proved` says
    whether both are exact. `turning_point` marks the loser's point of no return, on one move
    at most. The two explanations are the `text` of an `Explanation`.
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
    explanation: str = ""
    best_explanation: str = ""


@dataclass(frozen=True)
class Review:
    """Every move of a game, and the game as `sgf` with comments, marks and the better lines added.

    `sgf` is None where SGF cannot show the game, as on a side of more than 52.
    """

    moves: list[ReviewedMove]
    sgf: str | None

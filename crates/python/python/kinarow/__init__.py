"""k-in-a-row games under any rules: gomoku, renju, Connect Four, tic-tac-toe and more.

>>> game = Game("tictactoe", "a1 a2 b1 b2")
>>> game.play("c1")
>>> game.result, game.lines
('first', [['a1', 'b1', 'c1']])

`Game` is one game, `GameTree` one with variations, and `Batch` thousands in lockstep. `read` and
`write` are for files, `Solver` proves, and `Engine` plays. `kinarow.pettingzoo` and
`kinarow.gymnasium` hold environments.
`Search` is a tree search for your own network, and `match` says how good an agent is.
"""

from ._arrays import to_arrays
from ._errors import (
    IllegalMoveError,
    KinarowError,
    LossWarning,
    PositionError,
    ReadError,
    ReadWarning,
    RulesError,
    WriteError,
    WrongTypeError,
)
from ._files import parse, read, to_text, unique, write
from ._kinarow import (
    VERSION,
    Batch,
    Engine,
    Game,
    GameTree,
    LineGame,
    Record,
    Search,
    Solver,
    Swap2,
)
from ._match import match
from ._results import (
    Analyses,
    Analysis,
    Explanation,
    Found,
    LineAnalysis,
    LineMoveValue,
    LineSolution,
    MatchResult,
    MoveValue,
    MoveWithin,
    Positions,
    Results,
    Review,
    ReviewedMove,
    Solution,
    Solutions,
    Step,
    Threat,
    Verdict,
    WinTree,
    Within,
)
from ._symmetry import transform, transform_actions

__version__ = VERSION

__all__ = [
    "Analyses",
    "Analysis",
    "Batch",
    "Engine",
    "Explanation",
    "Found",
    "Game",
    "GameTree",
    "IllegalMoveError",
    "KinarowError",
    "LineAnalysis",
    "LineGame",
    "LineMoveValue",
    "LineSolution",
    "LossWarning",
    "MatchResult",
    "MoveValue",
    "MoveWithin",
    "PositionError",
    "Positions",
    "ReadError",
    "ReadWarning",
    "Record",
    "Results",
    "Review",
    "ReviewedMove",
    "RulesError",
    "Search",
    "Solution",
    "Solutions",
    "Solver",
    "Step",
    "Swap2",
    "Threat",
    "Verdict",
    "WinTree",
    "Within",
    "WriteError",
    "WrongTypeError",
    "match",
    "parse",
    "read",
    "to_arrays",
    "to_text",
    "transform",
    "transform_actions",
    "unique",
    "write",
]

# Pickles and tracebacks name a class by its module, and only the public one is kept for good.
for _name in __all__:
    if globals()[_name].__module__ in ("kinarow._errors", "kinarow._results"):
        globals()[_name].__module__ = __name__

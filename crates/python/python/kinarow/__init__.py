"""k-in-a-row games under any rules: gomoku, renju, Connect Four, tic-tac-toe and more.

>>> game = Game("tictactoe", "a1 a2 b1 b2")
>>> game.play("c1")
>>> game.result, game.lines
('first', [['a1', 'b1', 'c1']])

`Game` is one game, `GameTree` one with variations, and `Batch` thousands in lockstep. `read` and
`write` are for files, `Solver` proves, and `Engine` plays. `kinarow.pettingzoo` and
`kinarow.gymnasium` hold environments.
"""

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
from ._kinarow import VERSION, Batch, Engine, Game, GameTree, Record, Solver, Swap2
from ._results import (
    Analysis,
    MoveValue,
    Results,
    Review,
    ReviewedMove,
    Solution,
    Step,
    Verdict,
    Within,
)
from ._symmetry import transform, transform_actions

__version__ = VERSION

__all__ = [
    "Analysis",
    "Batch",
    "Engine",
    "Game",
    "GameTree",
    "IllegalMoveError",
    "KinarowError",
    "LossWarning",
    "MoveValue",
    "PositionError",
    "ReadError",
    "ReadWarning",
    "Record",
    "Results",
    "Review",
    "ReviewedMove",
    "RulesError",
    "Solution",
    "Solver",
    "Step",
    "Swap2",
    "Verdict",
    "Within",
    "WriteError",
    "WrongTypeError",
    "parse",
    "read",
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

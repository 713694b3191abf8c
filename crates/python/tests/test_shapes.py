import itertools
import pickle

import pytest

import kinarow
from kinarow import Game, GameTree, IllegalMoveError, LineGame, PositionError, RulesError


@pytest.mark.parametrize("rules", ["gomoku", "renju", "100x100,k=5"])
def test_blocked_cells_stay_through_every_form_of_a_game(rules):
    game = Game(rules, "h8 i9", blocked=["g7", "c3"])
    assert (game.blocked, game) == (["c3", "g7"], Game(rules, ["h8", "i9"], blocked="c3 g7"))
    assert "g7" not in game.legal_moves()
    with pytest.raises(IllegalMoveError, match="g7 is blocked"):
        game.play("g7")
    assert pickle.loads(pickle.dumps(game)) == GameTree(game).to_game() == game
    assert Game.from_array(rules, game.to_array()).key == game.key
    (record,) = kinarow.parse(kinarow.to_text(game, "jsonl"))
    assert (record.to_game(), record.blocked) == (game, game.blocked)


def test_a_disc_passes_over_a_blocked_cell():
    for moves in ("4 4", [3, 3]):
        assert Game("connect4", moves, blocked=["d2"]).moves == ["d1", "d3"]


def test_blocked_cells_leave_fewer_symmetries_and_must_be_on_the_board():
    game = Game("tictactoe", blocked=["a1"])
    assert game.symmetries == ["identity", "transpose"]
    with pytest.raises(kinarow.KinarowError, match="one of identity, transpose"):
        game.transformed("mirror")
    with pytest.raises(PositionError, match="d4 is off the board"):
        Game("tictactoe", blocked=["d4"])


def test_a_cube_is_won_along_its_diagonal():
    cube = LineGame.box((4, 4, 4), k=4)
    for cell in (0, 1, 21, 2, 42, 3, 63):
        cube.play(cell)
    assert (cube.result, cube.winning_lines, cube.legal_actions()) == (
        "first",
        [[0, 21, 42, 63]],
        [],
    )
    assert (len(cube.lines), cube.to_array()[1, 1, 1], cube.undo()) == (76, 1, 63)
    copy = pickle.loads(pickle.dumps(cube))
    assert (copy == cube, copy.redo()) == (True, 63)
    assert LineGame.box((4, 4, 4), 4, gravity=True).legal_actions() == list(range(16))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([[0, 1], [2, 7]], "line 1 has the cell 7"),
        ([[0, -1]], "line 0 has -1"),
        ([[1, 1]], "line 0 has the cell 1 twice"),
        ([itertools.count()], "line 0 must have from 1 to 255"),
    ],
)
def test_a_bad_line_is_refused_by_name(lines, message):
    with pytest.raises(RulesError, match=message):
        LineGame(7, lines)


def test_a_batch_starts_among_blocked_cells():
    game = Game("connect4", blocked=["d1", "a6"])
    batch = kinarow.Batch("connect4", 2)
    batch.set_start(game)
    batch.reset()
    batch.step([3, 0])
    assert batch.board(0).key == Game("connect4", "4", blocked=game.blocked).key

import copy
from xml.etree import ElementTree

import numpy as np
import pytest
from common import DOUBLE_THREE, RULES, random_game

import kinarow
from kinarow import Game, IllegalMoveError, PositionError, Swap2


def test_a_game_has_the_values_of_judge():
    game = Game("tictactoe", ["a1", "a2", np.uint8(7), 4])
    assert (game.result, game.reason, game.lines, game.forbidden) == ("ongoing", None, [], None)
    assert (game.to_move, game.winning) == ("first", {"first": ["c1"], "second": ["c2"]})
    game.play("C1")
    assert (game.result, game.reason, game.lines) == ("first", "line", [["a1", "b1", "c1"]])
    assert game.done
    assert game.actions == [6, 3, 7, 4, 8]
    assert str(game) == "3  .  .  .\n2  O  O  .\n1 [X][X][X]\n   a  b  c"
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert (game.undo(), game.done, game.redo(), game.redo()) == ("c1", False, "c1", None)


def test_columns_count_from_0_as_actions_and_from_1_as_text():
    games = [Game("connect4", moves) for moves in ([3, 3], ["4", "d"], "44", "d1 d2")]
    assert all(game.moves == ["d1", "d2"] for game in games)
    assert (games[0].move_of_action(3), games[0].action("d")) == ("d3", 3)


def test_a_move_is_explained_without_being_played():
    game = Game("gomoku", "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1")
    explanation = game.explain("k8")
    assert (explanation.text, explanation.forks) == ("forks with a four and an open three", True)
    assert explanation.makes[0] == kinarow.Threat("four", 1, ["l8"])
    assert Game("renju", DOUBLE_THREE).explain("h8").foul == "double-three"
    with pytest.raises(IllegalMoveError, match="h8"):
        game.explain("h8")
    assert len(game.moves) == 10


def test_a_foul_is_left_out_but_can_be_played():
    game = Game("renju", DOUBLE_THREE)
    assert game.forbidden == {"h8": "double-three"}
    assert set(game.legal_moves(fouls=True)) - set(game.legal_moves()) == {"h8"}
    assert (game.legal_moves()[-1], game.legal_actions()[-1]) == ("pass", 225)
    game.play("h8")
    assert (game.result, game.reason, game.mask().any()) == ("second", "foul", False)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("b2", "b2 is already taken"),
        (4, "action 4: b2 is already taken"),
        ("z9", "off the board"),
        ("pass", "pass"),
        ("", "not a move"),
        ("\ud800", "surrogate"),
        (-1, "action -1: there is no such action"),
        (2**32, "action 4294967296"),
        pytest.param(10**5000, "no such action", id="huge"),
        (1.0, "not float"),
        (True, "not bool"),
        (np.True_, "not bool"),
        (None, "not NoneType"),
        (np.array([1, 2]), "not ndarray"),
    ],
)
def test_a_bad_move_is_named_and_changes_nothing(move, words):
    game = Game("tictactoe", "b2 a1")
    game.undo()
    with pytest.raises(ValueError, match=words):
        game.play(move)
    assert (game.moves, game.redo()) == (["b2"], "a1")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["gomoko"], "gomoko"),
        (["5000x5000,k=5"], "4096"),
        ([15], "rules must be a str"),
        (["tictactoe", ["a1", "a1"]], "move 2: a1 is already taken"),
        (["tictactoe", ["\ud800"]], "surrogate"),
        (["tictactoe", "a1 a1"], "move 2"),
        (["tictactoe", "a1\nb2"], "one game"),
        (["tictactoe", b"\x01"], "not bytes"),
        (["tictactoe", 4], "iterable"),
    ],
)
def test_a_bad_game_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        Game(*arguments)


def test_arrays_have_the_top_row_first():
    game = Game("3x2,k=3", "a1 c2 b1")
    assert game.to_array().tolist() == [[0, 0, 2], [1, 1, 0]]
    assert game.observation()[..., 0].tolist() == [[False, False, True], [False] * 3]
    columns_first = np.asfortranarray(game.to_array().astype(">i8"))
    for board in (game.to_array(), columns_first, [[0, 0, -1], [1, 1, 0]]):
        assert Game.from_array("3x2,k=3", board).key == game.key
    assert Game.from_array("3x2,k=3", columns_first, "first").to_move == "first"


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ([[0, 0, 0], [0, 4, 0]], r"board\[1, 1\] is 4"),
        (np.array([[0, 0, 257], [0, 0, 0]]), r"board\[0, 2\] is 257"),
        ([[1, 1, 0], [2, -1, 0]], "both 2 and -1"),
        ([[1, 1, 0], [0, 0, 0]], "counts"),
        ([[0, 0], [0, 0], [0, 0]], r"shape \(2, 3\), not \(3, 2\)"),
        ([[0, 0, 0], [0]], "shape"),
        (np.zeros((2, 3)), "not float64"),
    ],
)
def test_a_bad_array_is_named(board, words):
    with pytest.raises(kinarow.KinarowError, match=words):
        Game.from_array("3x2,k=3", board)


def test_a_floating_stone_is_no_position():
    with pytest.raises(PositionError, match="floating"):
        Game.from_array("2x2,k=2,gravity", [[1, 0], [0, 0]])


def test_copies_go_on_by_themselves_and_equality_is_of_the_history():
    game = Game("tictactoe", "a1 b2 c3")
    for other in (game.copy(), copy.copy(game), copy.deepcopy(game)):
        other.play("a2")
        assert other != game
        other.undo()
        assert other == game
    transposed = Game("tictactoe", "c3 b2 a1")
    assert transposed != game != "a1 b2 c3"
    assert transposed.key == game.key
    with pytest.raises(TypeError, match="unhashable"):
        hash(game)


@pytest.mark.parametrize("rules", RULES)
def test_symmetric_games_share_a_canonical_key(rules):
    game = random_game(rules, 1, moves=5)
    canonical, symmetry = game.canonical()
    assert game.transformed(symmetry) == canonical
    assert {game.transformed(name).canonical()[0].key for name in game.symmetries} == {
        canonical.key
    }


def test_swap2_says_who_acts_and_who_gets_which_colour():
    opening = Swap2("standard")
    for move in ("c3", "d5", "f4"):
        opening.play(move)
    assert (opening.seat_to_act, opening.choices) == ("other", ["black", "white", "place"])
    with pytest.raises(IllegalMoveError, match="chosen first"):
        opening.play("h8")
    opening.choose("black")
    assert (opening.colour("opener"), opening.made) == ("second", ["black"])
    (saved,) = kinarow.parse(kinarow.to_text(opening, "sgf"))
    assert (saved.tree().main_line, saved.to_game()) == (opening.path, opening.to_game())
    assert (opening.undo(), opening.colour("opener"), opening.redo()) == ("other", None, "other")
    with pytest.raises(kinarow.RulesError, match="one stone a turn"):
        Swap2("connect6")

import pickle
from pathlib import Path

import pytest
from common import DOUBLE_THREE, RULES, random_game

import kinarow
from kinarow import Batch, Engine, Game, ReadError, Solver, Swap2


def again(value):
    return pickle.loads(pickle.dumps(value))


def samples():
    """What `saved/version-1.pickle` holds."""
    game = Game.from_array("tictactoe", [[0, 0, 0], [0, 2, 0], [0, 0, 0]], "second")
    for move in ("a1", "a2"):
        game.play(move)
    game.undo()
    opening = Swap2("standard")
    for move in ("c3", "d5", "f4"):
        opening.play(move)
    opening.choose("place")
    opening.undo()
    (record,) = kinarow.parse("(;RU[renju]PB[René]RE[W+R];B[hh]C[centre](;W[ih])(;W[aa]))")
    return {
        "game": game,
        "foul": after("renju", DOUBLE_THREE + " h8"),
        "opening": opening,
        "record": record,
        "engine": Engine("hard", seed=7, memory=1 << 20),
        "solver": Solver(memory=1 << 20, threads=2),
        "value": kinarow.MoveValue(move="b2", result="draw", plies=8),
    }


def after(rules, moves):
    """A position with no history."""
    batch = Batch(rules, 1, restarts=False)
    for action in Game(rules, moves).actions:
        batch.step([action])
    return batch.board(0)


@pytest.mark.parametrize("is_saved", [False, True])
def test_todays_pickles_and_those_of_version_1_open_whole(is_saved):
    saved, expected = Path(__file__).parent / "saved/version-1.pickle", samples()
    found = pickle.loads(saved.read_bytes()) if is_saved else again(expected)
    for name in ("game", "foul", "record", "value"):
        assert found[name] == expected[name]
    for name in ("opening", "engine", "solver"):
        assert repr(found[name]) == repr(expected[name])
    assert (found["game"].redo(), found["foul"].reason) == ("a2", "foul")
    assert (found["opening"].redo(), found["opening"].made) == ("other", ["place"])
    assert "(;W[aa])" in kinarow.to_text(found["record"], "sgf")


def samples_2():
    """What `saved/version-2.pickle` holds: the forms that are new, or have changed."""
    old, cube = samples(), kinarow.LineGame.box((2, 2, 3), 3, gravity=True)
    cube.play(1)
    tree = old["record"].tree()
    tree.go_to(["h8", "a15"])
    blocked = Game("connect4", "4 4", blocked=["d2"])
    return {name: old[name] for name in ("opening", "record")} | {
        "tree": tree,
        "cube": cube,
        "blocked": blocked,
    }


def test_the_pickles_of_version_2_open_whole():
    found = pickle.loads((Path(__file__).parent / "saved/version-2.pickle").read_bytes())
    assert found == samples_2()
    assert found["record"].tree() == samples()["record"].tree()


@pytest.mark.parametrize("rules", [*RULES, "8x8,k=5,stones=3", "60x3,k=3"])
def test_every_position_of_a_game_is_kept(rules):
    game = random_game(rules, 3)
    while game.undo():
        for value in (game, kinarow.Record(game, claim="draw"), after(rules, game.moves)):
            assert again(value) == value


@pytest.mark.parametrize("moves", ["h8 pass", "h8 pass pass"])
def test_a_pass_is_kept_without_the_history(moves):
    assert again(after("renju", moves)) == after("renju", moves)


def test_a_newer_or_damaged_pickle_is_refused():
    load, (version, state) = Game("tictactoe", "a1 b2").__reduce__()
    with pytest.raises(ReadError, match="version 2, which needs a newer kinarow"):
        load(2, state)
    with pytest.raises(ReadError, match="already taken"):
        load(version, state.replace("b2", "a1"))

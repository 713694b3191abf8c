"""Waiting, copying, pickles, planes and records of a batch, and records as arrays."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from common import DOUBLE_THREE, RULES, assert_same_steps, random_game

import kinarow
from kinarow import Batch, Game, KinarowError, Search

PLANES = ["last_moves=2", "colour", "stones_left", "pass", "fouls"]
RICH = {"planes": PLANES, "channels_first": True, "dtype": np.float32}


def played(rules, games=20, moves=9, **options):
    batch = Batch(rules, games, seed=5, **options)
    for _ in range(moves):
        batch.step(batch.random_actions())
    return batch


def assert_go_on_alike(one, other):
    assert_same_steps(one.observe(), other.observe())
    for _ in range(40):
        assert_same_steps(one.step(one.random_actions()), other.step(other.random_actions()))


def test_a_game_that_waits_stays():
    batch = Batch("tictactoe", 2)
    assert batch.step([4, -1], wait=[False, True]).mask.sum(axis=1).tolist() == [8, 9]
    for wait, message in [([0, 1], "booleans"), ([True], "shape"), ([True, False], "action -1")]:
        with pytest.raises(KinarowError, match=message):
            batch.advance([0, -1], wait=wait)


@pytest.mark.parametrize("rules", RULES)
def test_games_are_copied_by_index(rules):
    batch, other = played(rules, **RICH), Batch(rules, 3, **RICH)
    before = batch.observe()
    assert_same_steps(batch.select([7, 7, 2]).observe(), [array[[7, 7, 2]] for array in before])
    other.copy_games([1, 2, 3], [2, 1, 0], source=batch)
    assert_same_steps(other.observe(), [array[[3, 2, 1]] for array in before])
    batch.copy_games([0, 1], [1, 0])
    assert_same_steps(batch.observe(), [array[[1, 0, *range(2, 20)]] for array in before])


@pytest.mark.parametrize("options", [{}, {"restarts": False}, {**RICH, "keep_moves": True}])
@pytest.mark.parametrize("rules", RULES)
def test_a_pickle_goes_on_alike(rules, options):
    batch = played(rules, moves=25, **options)
    assert_go_on_alike(pickle.loads(pickle.dumps(batch)), batch)


def samples():
    """What `saved/research-1.pickle` holds."""
    batch = played("renju,5x5", 2, 30, keep_moves=True, **RICH)
    return batch, Search(9, method="gumbel", explore=True, seed=3)


def test_the_saved_pickles_open_whole():
    saved = pickle.loads((Path(__file__).parent / "saved/research-1.pickle").read_bytes())
    batch, search = samples()
    assert saved[0].take_records() == batch.take_records() != []
    assert_go_on_alike(saved[0], batch)
    assert saved[1].settings == search.settings


def test_self_play_comes_out_as_records():
    batch = Batch("connect4", 30, keep_moves=True, restarts=False)
    batch.set_start(Game("connect4", "d1 d2"))
    batch.play_out()
    games = [batch.board(index) for index in range(30)]
    assert sorted(it.moves for it in batch.take_records()) == sorted(it.moves for it in games)
    assert all(game.done and game.moves[:2] == ["d1", "d2"] for game in games)
    assert batch.take_games() == []
    with pytest.raises(KinarowError, match="keep_moves"):
        Batch("connect4", 1).take_records()


def test_the_planes_tell_apart_what_the_stones_do_not():
    batch = Batch("renju", 3, planes=["colour", "pass", "fouls"])
    for index, moves in enumerate(["h8 pass i9", "pass a1 h8 pass", DOUBLE_THREE]):
        batch.load(index, Game("renju", moves))
    planes = batch.observe().observation[..., 2:].sum(axis=(1, 2))
    assert planes.tolist() == [[225, 0, 0], [0, 225, 0], [0, 0, 1]]


@pytest.mark.parametrize("option", [{"planes": ["color"]}, {"planes": "pass"}, {"dtype": int}])
def test_a_bad_layout_is_refused(option):
    with pytest.raises(KinarowError, match="plane|dtype"):  # noqa: RUF043
        Batch("renju", 1, **option)


@pytest.mark.parametrize("rules", RULES)
def test_arrays_of_records_are_those_of_a_batch_and_can_be_turned(rules):
    game, batch = random_game(rules, 1), Batch(rules, 1, **RICH)
    arrays = kinarow.to_arrays([Game(rules), game], **RICH)
    assert (arrays.action.tolist(), set(arrays.game)) == (game.actions, {1})
    for row, action in enumerate(game.actions):
        step = batch.observe()
        assert_same_steps([it[0] for it in step[:2]], [it[row] for it in arrays[:2]])
        side = ("first", "second")[arrays.to_move[row]]
        assert arrays.value[row] == {side: 1, "draw": 0}.get(game.result, -1)
        batch.step([action])
    for symmetry in game.symmetries:
        turned = kinarow.transform(rules, symmetry, *arrays[:2], channels_first=True)
        assert_same_steps(turned, kinarow.to_arrays(game.transformed(symmetry), **RICH)[:2])


def test_a_folder_becomes_arrays(tmp_path):
    (tmp_path / "more").mkdir()
    kinarow.write(kinarow.Record(Game("renju", "h8 i9"), claim="second"), tmp_path / "a.sgf")
    kinarow.write(Game("renju", "h8"), tmp_path / "more/b.SGF", "sgf")
    (tmp_path / "notes.txt").write_text("no game")
    np.testing.assert_array_equal(kinarow.to_arrays(tmp_path).value, [-1, 1, np.nan])
    with pytest.raises(KinarowError, match=r"index 1, from .*a\.sgf"):
        kinarow.to_arrays([Game("gomoku"), tmp_path])
    assert kinarow.to_arrays([], "connect4").observation.shape == (0, 6, 7, 2)

import array
import copy

import numpy as np
import pytest
from common import DOUBLE_THREE, RULES, assert_same_steps

from kinarow import Batch, Game, IllegalMoveError, KinarowError, PositionError, Verdict


@pytest.mark.parametrize("rules", RULES)
def test_a_batch_shows_what_its_games_do(rules):
    batch, games = Batch(rules, 5), [Game(rules) for _ in range(5)]
    finished = 0
    for _ in range(100):
        actions = batch.random_actions()
        step = batch.step(actions)
        for index, game in enumerate(games):
            mover = game.to_move
            game.play(actions[index])
            assert step.done[index] == game.done
            assert step.reward[index] == {mover: 1, "ongoing": 0, "draw": 0}.get(game.result, -1)
            assert Verdict(batch.verdicts[index]).name.lower() == game.result
            if game.done:
                assert batch.last_position(index).lines == game.lines
                game = games[index] = Game(rules)
                finished += 1
            assert batch.board(index).key == game.key
            assert (step.observation[index] == game.observation()).all()
            assert (step.mask[index] == game.mask()).all()
            assert step.to_move[index] == (game.to_move == "second")
    assert finished >= 5


@pytest.mark.parametrize("games", [0, 3])
def test_shapes_and_types(games):
    batch = Batch("connect4", games)
    for step in (batch.reset(), batch.step([0] * games)):
        assert [(each.shape, each.dtype.name) for each in step] == [
            ((games, 6, 7, 2), "bool"),
            ((games, 7), "bool"),
            ((games,), "float32"),
            ((games,), "bool"),
            ((games,), "int8"),
        ]
    assert (len(batch), batch.shape, batch.action_count) == (games, (6, 7), 7)


ACTIONS = np.array([2, 1, 0])
UNALIGNED = np.frombuffer(b"\0" + ACTIONS.tobytes(), ACTIONS.dtype, offset=1)


@pytest.mark.parametrize(
    "actions",
    [
        *(ACTIONS.astype(f"{end}{kind}{size}") for end in "<>" for kind in "iu" for size in "1248"),
        *(ACTIONS.astype(kind) for kind in (np.longlong, np.ulonglong, object)),
        np.arange(3)[::-1],
        np.array([[2, 9], [1, 9], [0, 9]])[:, 0],
        UNALIGNED,
        [2, np.int8(1), np.array(0)],
        (2, 1, 0),
        range(2, -1, -1),
        array.array("h", [2, 1, 0]),
    ],
)
def test_any_integers_are_actions(actions):
    step = Batch("tictactoe", 3).step(actions)
    assert step.mask.argmin(axis=1).tolist() == [2, 1, 0]


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([0, 4, 0], "game 1, action 4: b2 is already taken"),
        ([0, 0, 9], "game 2, action 9: there is no such action"),
        (np.array([0, -1, 0], np.int8), "game 1, action -1"),
        (np.array([0, 0, 2**32]), "game 2, action 4294967296"),
        (np.array([2**63, 0, 0], np.uint64), "game 0, action 9223372036854775808"),
        ([0, 2**64, -1], "game 1, action 18446744073709551616"),
        ([0, 1.0, 2], "item 1 of actions must be an integer, not float"),
        ([0, True, 2], "not bool"),
        (np.zeros(3), "not float64"),
        (np.zeros(3, bool), "not bool"),
        (np.zeros(3, "m8[s]"), "not timedelta"),
        (np.ma.array([0, 1, 2], mask=[0, 1, 0]), "masked"),
        (["a1", "a2", "a3"], "not str"),
        ([0, 0], r"shape \(3,\), not \(2,\)"),
        (np.zeros((3, 1), int), r"not \(3, 1\)"),
        (np.array(0), r"not \(\)"),
        (np.broadcast_to(0, 10**15), "shape"),
        (None, "shape"),
    ],
)
def test_bad_actions_are_named_and_change_nothing(actions, words):
    batch = Batch("tictactoe", 3)
    before = batch.step([4, 4, 4])
    out = copy.deepcopy(before)
    with pytest.raises(KinarowError, match=words):
        batch.step(actions, out=out)
    assert_same_steps(batch.observe(), before)
    assert_same_steps(out, before)


def test_arrays_change_only_when_they_are_handed_back():
    batch = Batch("connect4", 100)
    first = batch.step(batch.random_actions())
    kept = copy.deepcopy(first)
    for _ in range(20):
        batch.step(batch.random_actions())
    assert_same_steps(first, kept)
    assert batch.step(batch.random_actions(), out=first) is first
    assert_same_steps(first, batch.observe())


def test_unfit_memory_is_not_reused():
    batch = Batch("tictactoe", 4)
    step = batch.reset()
    unfit = [
        tuple(step),
        Batch("tictactoe", 5).reset(),
        step._replace(mask=np.asfortranarray(step.mask)),
        step._replace(reward=step.reward.astype(">f4")),
        step._replace(reward=np.frombuffer(bytearray(17), np.float32, offset=1)),
        step._replace(done=np.frombuffer(bytes(4), bool)),
        step._replace(done=step.mask.ravel()[:4]),
        step._replace(to_move=None),
    ]
    for out in unfit:
        with pytest.raises(KinarowError, match="out"):
            batch.step([0] * 4, out=out)
    assert batch.observe().mask.all()


@pytest.mark.parametrize("games", [[1], np.array([False, True, False])])
def test_some_games_can_be_reset(games):
    batch = Batch("tictactoe", 3)
    batch.step([0, 0, 0])
    for bad in ([0, 3], [0, -1], [[0]], np.ones(2, bool), [0.0], 0):
        with pytest.raises(KinarowError, match="game"):
            batch.reset(bad)
    assert batch.reset(games).to_move.tolist() == [1, 0, 1]


def test_starts_loads_and_games_that_stand():
    batch = Batch("tictactoe", 2, restarts=False)
    batch.set_start(Game("tictactoe", "a1 a2 b1 b2"))
    batch.load(1, Game("tictactoe"))
    assert batch.advance([8, 8]).tolist() == [Verdict.FIRST, Verdict.ONGOING]
    step = batch.step([8, 0])
    assert (step.done[0], step.reward[0], step.mask[0].any()) == (True, 0, False)
    assert batch.last_position(1) is None
    with pytest.raises(PositionError, match="already over"):
        batch.load(0, batch.last_position(0))
    with pytest.raises(PositionError, match="rules"):
        batch.set_start(Game("connect4"))
    batch.set_restarts(True)
    with pytest.raises(IllegalMoveError, match="game 0, action 6: a1 is already taken"):
        batch.step([6, 1])


@pytest.mark.parametrize("fouls", [False, True])
def test_masks_may_have_fouls(fouls):
    batch = Batch("renju", 1, fouls=fouls)
    batch.load(0, Game("renju", DOUBLE_THREE))
    assert batch.observe().mask[0, 112] == fouls
    assert batch.step([112]).reward.tolist() == [-1]


def test_a_seed_gives_the_same_playouts_on_any_path_threads_or_copy():
    def batch(seed=1, **options):
        return Batch("tictactoe", 10_000, seed=seed, **options)

    results, reseeded = batch().play_out(), batch(2)
    assert sum(results.wins) + results.draws == 10_000
    assert results != batch(2).play_out()
    reseeded.set_seed(1)
    reseeded.set_threads(2)
    for other in (batch(path="general"), batch(threads=3), copy.deepcopy(batch()), reseeded):
        assert other.play_out() == results
    assert batch(path="general").path == "general"


@pytest.mark.parametrize(
    ("rules", "games"), [("tictactoe", 10**14), ("gomoku", 10**30), ("4096x4096,k=5", 10**8)]
)
def test_a_batch_too_large_is_a_memory_error(rules, games):
    with pytest.raises(MemoryError, match=str(games)):
        Batch(rules, games)


@pytest.mark.parametrize(
    "options",
    [{"games": -1}, {"games": 2.0}, {"threads": 0}, {"seed": -1}, {"fouls": "no"}, {"path": "x"}],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(KinarowError, match=f"{next(iter(options))} must be"):
        Batch("tictactoe", **{"games": 1} | options)

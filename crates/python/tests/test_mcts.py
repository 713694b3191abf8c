import copy
import pickle
import signal
import threading
import time

import numpy as np
import pytest
from common import RULES, assert_same_steps

import kinarow
from kinarow import Batch, Game, KinarowError, Search


def uniform(observation, mask):
    return np.zeros(mask.shape, np.float32), np.zeros(len(mask), np.float32)


def varied(rules, games, moves, **options):
    batch = Batch(rules, games, **options)
    for _ in range(moves):
        batch.step(batch.random_actions())
    return batch


@pytest.mark.parametrize("method", ["puct", "gumbel"])
@pytest.mark.parametrize("rules", RULES)
def test_the_arrays_have_their_shapes_and_the_batch_stays(rules, method):
    batch, calls = varied(rules, 9, 3, planes=["colour"], channels_first=True, dtype="float32"), []
    before = batch.observe()

    def network(observation, mask):
        calls.append((observation, mask))
        return uniform(observation, mask)

    found = Search(20, method=method, explore=True).run(batch, network)
    assert_same_steps(calls[0], before[:2])
    assert_same_steps(batch.observe(), before)
    assert [array.dtype.name for array in found] == ["int64", "float32", "int32", "float32"]
    assert found.visits.sum(axis=1).tolist() == [20] * 9
    np.testing.assert_allclose(found.policy.sum(axis=1), 1, rtol=1e-5)
    assert not found.policy[~before.mask].any()
    batch.step(found.actions)


@pytest.mark.parametrize("method", ["puct", "gumbel"])
def test_it_agrees_with_the_solver(method):
    batch = varied("tictactoe", 200, 3)
    found = Search(2000, method=method).run(batch, uniform)
    solved = kinarow.Solver().solve_batch(batch, all_moves=True)
    # A proved draw may take the visits that would prove the other moves no better.
    assert (abs(found.values - solved.values) <= 0.05 * (solved.values == 0)).all()
    np.testing.assert_array_equal(solved.action_values[range(200), found.actions], solved.values)


def test_any_kind_of_numbers_will_do():
    def strided(observation, mask):
        return np.zeros(mask.shape[::-1]).T, [0] * len(mask)

    batch = varied("connect4", 5, 6)
    assert_same_steps(Search().run(batch, strided), Search().run(batch, uniform))


def interrupt(logits, values):
    # A shell's background jobs start with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.raise_signal(signal.SIGINT)


@pytest.mark.parametrize(
    ("spoil", "kind", "message"),
    [
        (
            lambda p, v: (p[:, 1:], v),
            KinarowError,
            r"logits must have the shape \(4, 7\), not \(4, 6",
        ),
        (lambda p, v: (p, v[:, None]), KinarowError, r"values must have the shape \(4,\)"),
        (lambda p, v: (p + np.nan, v), KinarowError, "logits for row 0 hold NaN"),
        (lambda p, v: (p, v + [0, 0, 3, 0]), KinarowError, "value for row 2 is 3"),  # noqa: RUF005
        (lambda p, v: (p, None), KinarowError, "values must be numbers"),
        (lambda p, v: p, KinarowError, "a pair"),
        (lambda p, v: 1 / 0, ZeroDivisionError, "zero"),
        (interrupt, KeyboardInterrupt, None),
    ],
)
def test_a_failing_network_leaves_all_usable(spoil, kind, message):
    batch, search, calls = varied("connect4", 4, 2), Search(explore=True), iter(range(99))

    def network(*arrays):
        return spoil(*uniform(*arrays)) if next(calls) == 5 else uniform(*arrays)

    with pytest.raises(kind, match=message):
        search.run(batch, network)
    assert_same_steps(search.run(batch, uniform), Search(explore=True).run(batch, uniform))


def test_the_network_may_use_the_batch_but_not_the_search():
    batch, search = Batch("tictactoe", 2), Search(4)
    search.run(batch, lambda *arrays: batch.observe() and uniform(*arrays))
    with pytest.raises(RuntimeError, match="own callback"):
        search.run(batch, lambda *_: search.run(batch, uniform))


def test_other_threads_run_meanwhile():
    batch, search = Batch("gomoku", 512), Search(100, threads=2)
    worker, ticks = threading.Thread(target=search.run, args=(batch, uniform)), 0
    worker.start()
    while worker.is_alive():
        time.sleep(0.0001)
        ticks += 1
    assert ticks > 10
    assert search.nbytes > 0
    search.clear()
    assert search.nbytes == 0


def test_a_copy_goes_on_with_the_same_noise():
    batch, search = Batch("connect4", 50), Search(9, explore=True, seed=3, temperature=0.5)
    first = search.run(batch, uniform)
    copies = [copy.copy(search), pickle.loads(pickle.dumps(search))]
    second = search.run(batch, uniform)
    assert (first.actions != second.actions).any()
    for other in copies:
        assert_same_steps(other.run(batch, uniform), second)
    assert repr(search) == "Search(simulations=9, explore=True, seed=3, temperature=0.5)"
    assert Search(**search.settings).settings == search.settings


@pytest.mark.parametrize("name", Search().settings)
@pytest.mark.parametrize("value", [-1, "wrong", float("nan")])
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(KinarowError, match=name):
        Search(**{name: value})


def first_legal(step):
    return step.mask.argmax(axis=1)


def test_a_match_gives_the_score_of_its_records():
    result = kinarow.match("connect4", first_legal, "random", games=60, seed=1)
    sides = [record.names.index("agent") for record in result.records]
    assert sides == [0, 1] * 30
    points = [
        {"draw": 0.5, ("first", "second")[side]: 1}.get(record.result, 0)
        for side, record in zip(sides, result.records, strict=True)
    ]
    assert result.interval[0] < result.score == pytest.approx(np.mean(points))
    assert [result.losses, result.draws, result.wins] == [points.count(it) for it in (0, 0.5, 1)]
    assert 1 / (1 + 10 ** (-result.elo / 400)) == pytest.approx(result.score)
    assert result == kinarow.match("connect4", first_legal, "random", games=60, seed=1)
    assert pickle.loads(pickle.dumps(result)) == result


def test_the_book_knows_connect_four_from_the_first_move():
    solution = kinarow.Solver().solve(Game("connect4"), nodes=100)
    assert (solution.result, solution.plies, solution.best) == ("first", 41, "d1")
    assert (kinarow.Solver().solve_batch(Batch("connect4", 2), nodes=100).actions == 3).all()
    assert kinarow.match("connect4", "perfect", "perfect", games=4).score == 0.5


@pytest.mark.parametrize("rules", ["tictactoe", "4x3,k=3,gravity,misere", "3x4,k=4,stones=2"])
def test_perfect_play_loses_no_pair(rules):
    for opponent in ("random", "easy", kinarow.Engine("hard"), (Search(), uniform)):
        assert kinarow.match(rules, "perfect", opponent, games=20, nodes=500).score >= 0.5
    assert kinarow.match(rules, "perfect", "perfect", games=20).score == 0.5


def test_a_match_starts_from_a_game():
    result = kinarow.match(Game("renju,9x9", "e5"), "random", "beginner", games=4, opening=2)
    assert {record.moves[0] for record in result.records} == {"e5"}
    assert result.score == 0


@pytest.mark.parametrize(
    ("agent", "options", "message"),
    [
        ("random", {"games": 3}, "even number"),
        ("clever", {}, "agent: `clever` is not a level"),
        (None, {}, "agent must be a function"),
        (lambda step: [0], {}, "actions must have the shape"),
        (lambda step: [4] * len(step.mask), {}, "already taken"),
    ],
)
def test_a_bad_match_is_refused(agent, options, message):
    with pytest.raises(KinarowError, match=message):
        kinarow.match("tictactoe", agent, "random", **options)


def test_the_engine_and_the_solver_answer_for_a_batch():
    batch = varied("tictactoe", 60, 6, restarts=False)
    solved = kinarow.Solver().solve_batch(batch, all_moves=True)
    analysed, step = kinarow.Engine().search_batch(batch), batch.observe()
    assert 0 < step.done.sum() < 60
    np.testing.assert_array_equal(~np.isnan(solved.action_values), step.mask)
    np.testing.assert_array_equal(2 * analysed.expected - 1, solved.values)
    for index in np.flatnonzero(~step.done):
        game = batch.board(index)
        one = kinarow.Solver().solve(game)
        value = {game.to_move: 1, "draw": 0}.get(one.result, -1)
        assert (solved.values[index], solved.plies[index]) == (value, one.plies)
        assert solved.action_values[index, analysed.actions[index]] == value
    unknown = kinarow.Solver().solve_batch(Batch("gomoku", 1), nodes=10)
    assert (unknown.actions[0], unknown.plies[0], unknown.action_values) == (-1, -1, None)
    assert np.isnan(unknown.values[0])

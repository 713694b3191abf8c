import math
import threading

import pytest

import kinarow
from kinarow import Engine, Game, KinarowError, PositionError, Solver

OPEN_THREE = Game("renju", "h8 a1 i8 a3 j8 a5")


def test_the_solver_has_the_keys_of_solve():
    solution = Solver().solve(Game("tictactoe", "b2 b1"))
    assert (solution.result, solution.plies, solution.all_moves) == ("first", 5, None)
    values = Solver().solve(Game("tictactoe", "a1"), weak=True, all_moves=True).all_moves
    assert [value for value in values if value.result == "draw"] == [
        kinarow.MoveValue(move="b2", result="draw")
    ]
    assert Solver(threads=2, memory=1 << 20).solve(Game("connect4,5x4")).result == "draw"


def test_a_game_of_lines_is_solved_in_numbers():
    solution = Solver().solve(kinarow.LineGame.box((3, 3, 3), k=3))
    assert (solution.result, solution.plies) == ("first", 7)
    solution = Solver().solve(kinarow.LineGame(3, [[0, 1], [1, 2]]), all_moves=True)
    assert solution.best == 1
    assert solution.all_moves[0] == kinarow.LineMoveValue(move=0, result="draw", plies=3)


def test_the_engine_plays_a_game_of_lines_in_numbers():
    cube = kinarow.LineGame.box((4, 4, 4), k=4)
    for cell in (0, 1, 21, 2, 42):
        cube.play(cell)
    for level in ("easy", "full"):
        analysis = Engine(level).search(cube, nodes=2000)
        assert analysis.best == analysis.line[0] == 63


def test_a_short_win_is_proved_or_disproved():
    win = Solver().solve_within(OPEN_THREE, 9)
    assert (win.result, win.plies, win.best) == ("first", 3, win.line[0])
    assert Game("renju", OPEN_THREE.moves + win.line).result == "first"
    assert Solver().solve_within(OPEN_THREE, 2).result == "none"


def test_a_win_by_fours_and_the_moves_that_win():
    assert Solver().solve_by(OPEN_THREE, "fours").plies == 3
    assert Solver().solve_by(OPEN_THREE, "threats", 2).result == "none"
    moves = Solver().solve_within(OPEN_THREE, 3, all_moves=True).all_moves
    assert [found for found in moves if found.result != "none"] == [
        kinarow.MoveWithin(move=name, result="first", plies=3) for name in ("g8", "k8")
    ]
    with pytest.raises(kinarow.RulesError, match="no gravity"):
        Solver().solve_by(Game("connect4"), "fours")


def test_a_win_comes_as_a_tree():
    moves = ["h8", "a1", "i8", "a3", "j9", "a15", "j10", "o1"]
    found = Solver().solve_tree(Game("gomoku", moves), "threats")
    assert (found.result, found.complete, found.tree.path) == ("first", True, moves)
    assert found.tree.main_line == moves + found.line
    assert found.tree.children == [found.best]
    assert Solver().solve_tree(Game("gomoku", moves), "fours").tree is None
    assert Solver().solve_tree(Game("tictactoe", "b2 b1 a1")).result == "first"
    assert Solver().solve_tree(Game("gomoku"), nodes=100).result == "unknown"


def test_a_limit_gives_unknown_or_the_best_so_far():
    stop, game = threading.Event(), Game("connect4,9x9")
    stop.set()
    for limit in ({"time": 0.01}, {"nodes": 100}, {"time": math.inf, "stop": stop}):
        assert Solver().solve(game, **limit).result == "unknown"
        assert Solver().solve_within(game, 60, **limit).result == "unknown"
        assert Engine().search(game, **limit).best in game.legal_moves()


def test_a_seed_repeats_its_games():
    def moves(seed):
        engine, game = Engine(1, seed=seed), Game("gomoku")
        while not game.done:
            game.play(engine.search(game, nodes=1000).best)
        return game.moves

    assert moves(1) == moves(1) != moves(2)
    assert len({tuple(moves(None)) for _ in range(3)}) == 3


def test_a_stop_signal_alone_is_a_limit():
    stop = threading.Event()
    threading.Timer(1.5, stop.set).start()
    Engine().search(Game("gomoku", "h8 i9"), stop=stop)
    assert stop.is_set()


def test_the_best_moves_are_reported_at_each_depth_on_the_callers_thread():
    heard = []

    def hear(best):
        heard.append((best[0].depth, threading.current_thread()))

    best = Engine().analyse(Game("gomoku", "h8"), 3, depth=3, on_depth=hear)
    assert len({analysis.best for analysis in best}) == 3
    assert heard == [(depth, threading.current_thread()) for depth in (1, 2, 3)]
    win = Engine().search(OPEN_THREE)
    assert (win.score, win.expected) == ("win in 3", 1)


def test_a_callbacks_exception_ends_the_search():
    engine, game = Engine(), Game("gomoku", "h8")
    with pytest.raises(RuntimeError, match="own callback"):
        engine.analyse(game, 2, time=math.inf, on_depth=lambda _: engine.search(game))
    assert engine.search(game, depth=1).best in game.legal_moves()


def test_a_review_finds_the_blunder_and_keeps_the_names():
    record = kinarow.Record(Game("tictactoe", "b2 b1 a1 c3 a3"), names=("Ann", "Bo"))
    done = []
    review = Engine().review(record, on_move=done.append)
    move = review.moves[1]
    assert (move.number, move.move, move.before, move.after) == (2, "b1", 0.5, 0)
    assert (move.label, move.proved, done) == ("blunder", True, [1, 2, 3, 4, 5])
    assert [move.number for move in review.moves if move.turning_point] == [2]
    (noted,) = kinarow.parse(review.sgf)
    assert (noted.names, noted.moves) == (record.names, record.moves)
    assert "Blunder" in noted.comments[0]
    assert Engine().review(Game("60x60,k=5", "a1"), nodes=10).sgf is None


def test_the_engine_takes_part_in_swap2():
    engine = Engine()
    assert len(Game("standard", engine.propose_opening(Game("standard"), 3, nodes=999)).moves) == 3
    assert engine.choose_colour(OPEN_THREE) == "black"


@pytest.mark.parametrize("search", [Engine().search, Solver().solve])
@pytest.mark.parametrize(
    "limit",
    [{"time": math.nan}, {"time": -1}, {"time": "1"}, {"nodes": -1}, {"nodes": 1e6}, {"stop": 1}],
)
def test_a_bad_limit_is_named(search, limit):
    with pytest.raises(KinarowError, match=f"{next(iter(limit))} must be"):
        search(OPEN_THREE, **limit)


def test_other_bad_arguments_are_named():
    for level in (0, 6, "expert", None):
        with pytest.raises(KinarowError, match="level"):
            Engine(level)
    with pytest.raises(MemoryError):
        Engine(memory=2**60)
    with pytest.raises(KinarowError, match="game must be a Game"):
        Solver().solve("tictactoe")
    with pytest.raises(PositionError, match="already over"):
        Engine().search(Game("1x1,k=1", "a1"))


@pytest.mark.parametrize("memory", [0, 2**64 - 1])
@pytest.mark.parametrize("rules", ["gomoku", "connect4,8x6"])
def test_extreme_numbers_do_no_harm(rules, memory):
    most, game = 2**32 - 1, Game(rules, [3])
    assert Engine(memory=memory % 1000).analyse(game, 2**64 - 1, depth=most, nodes=2000)
    assert Solver(memory=memory).solve_within(game, most, nodes=2000).result == "unknown"
    assert Solver(memory=memory).solve(game, time=1e300, nodes=2000).result == "unknown"

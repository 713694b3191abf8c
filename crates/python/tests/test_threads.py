import _thread
import math
import multiprocessing
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kinarow import Batch, Engine, Game, Solver

HARD = Game("connect4,9x9", "5555")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: Solver().solve(HARD),
        lambda: Solver(threads=2).solve(Game("gomoku"), all_moves=True),
        lambda: Solver().solve_within(HARD, 70),
        lambda: Engine().search(HARD, time=math.inf),
        lambda: Engine().analyse(Game("renju", "h8"), 3, time=math.inf),
        lambda: Engine().review(HARD, time=math.inf),
        lambda: Batch("2000x2000,k=2000", 1).play_out(),
    ],
)
def test_ctrl_c_stops_long_work(endless):
    # A job in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can fire only if the work has released the GIL.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_a_step_releases_the_gil():
    batch, gate, seen = Batch("gomoku", 50_000), threading.Lock(), []
    interval = sys.getswitchinterval()
    out = batch.reset()
    gate.acquire()
    other = threading.Thread(target=lambda: seen.append(gate.acquire()))
    other.start()
    # Now no thread loses the GIL unless it lets go.
    sys.setswitchinterval(1000)
    try:
        gate.release()
        for action in range(60):
            batch.step([action] * len(batch), out=out)
        assert seen
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_threads_take_turns():
    batch, solver, game = Batch("200x200,k=200,gravity", 50), Solver(), Game("connect4,4x4")

    def work(column):
        for _ in range(10):
            batch.step([column] * 50)
        return solver.solve(game).result

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == ["draw"] * 8
    assert batch.observe().observation.sum() == 8 * 10 * 50


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_batch_with_threads_works_after_a_fork():
    batch = Batch("tictactoe", 20_000, threads=2)
    batch.step([0] * 20_000)

    def work():
        assert batch.step([1] * 20_000).observation.sum() == 40_000

    child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0

"""Times kinarow against pgx and OpenSpiel on one core, and checks that they agree.

    pip install ./crates/python --requirement benches/python/requirements.txt
    python benches/python/race.py [ROUNDS]

In each round both contenders play the same random actions, one after the other. The table gives
the medians, and the quartiles of the rounds' ratios.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.testing import assert_array_equal
from numpy.typing import NDArray

import kinarow

GAMES = 4096

Actions = list[NDArray[np.int32]]
# For each round, the nanoseconds that one game's step took us and the rival.
Rounds = Iterator[tuple[float, float]]


def timed(steps: int, work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time_ns()
    work(*arguments)
    return (time.process_time_ns() - start) / steps


def draw(batch: kinarow.Batch, steps: int) -> Iterator[tuple[NDArray[np.int32], kinarow.Step]]:
    """Random actions for so many steps, and where each leads. The batch stays as it is."""
    copy = batch.copy()
    copy.set_seed(time.perf_counter_ns())
    for _ in range(steps):
        actions = copy.random_actions().astype(np.int32)
        yield actions, copy.step(actions)


def run(batch: kinarow.Batch, rows: Actions) -> kinarow.Step:
    for actions in rows:
        step = batch.step(actions)
    return step


class Pgx:
    """pgx with restarts. Its own `auto_reset` is slower, since it draws who begins."""

    def __init__(self, name: str) -> None:
        import jax
        import pgx

        env = pgx.make(name)
        start = env.init(jax.random.PRNGKey(0))

        def step(state: Any, action: Any) -> Any:
            after = env.step(state, action)
            shown = jax.lax.cond(after.terminated, lambda: start, lambda: after)
            return shown, after.rewards[state.current_player], after.terminated

        self.step = jax.jit(jax.vmap(step))
        self.state = jax.vmap(lambda _: start)(np.arange(GAMES))

    def check(self, drawn: Iterator[tuple[NDArray[np.int32], kinarow.Step]]) -> Actions:
        """Compares every step, on a copy of the state, and returns the actions."""
        state, rows = self.state, []
        for actions, ours in drawn:
            state, reward, done = self.step(state, actions)
            assert_array_equal(state.observation, ours.observation)
            assert_array_equal(state.legal_action_mask, ours.mask)
            assert_array_equal(reward, ours.reward)
            assert_array_equal(done, ours.done)
            rows.append(actions)
        return rows

    def run(self, rows: list[Any]) -> None:
        for actions in rows:
            self.state, _, done = self.step(self.state, actions)
        done.block_until_ready()


def against_pgx(rules: str, name: str) -> Rounds:
    import jax

    batch, rival, steps = kinarow.Batch(rules, GAMES), Pgx(name), 100
    while True:
        rows = rival.check(draw(batch, steps))
        on_device = jax.block_until_ready(jax.device_put(rows))
        yield timed(steps * GAMES, run, batch, rows), timed(steps * GAMES, rival.run, on_device)
        assert_array_equal(rival.state.observation, batch.observe().observation)


def against_open_spiel() -> Rounds:
    import pyspiel

    batch, rival, steps = kinarow.Batch("gomoku", GAMES), pyspiel.load_game("gomoku"), 12
    states = [rival.new_initial_state() for _ in range(GAMES)]

    def run_rival(rows: list[list[int]]) -> None:
        for actions in rows:
            for game, action in enumerate(actions):
                state = states[game]
                state.apply_action(action)
                if state.is_terminal():
                    state.returns()
                    state = states[game] = rival.new_initial_state()
                state.observation_tensor()
                state.legal_actions_mask()

    while True:
        rows = [actions for actions, _ in draw(batch, steps)]
        lists = [actions.tolist() for actions in rows]
        yield timed(steps * GAMES, run, batch, rows), timed(steps * GAMES, run_rival, lists)
        assert_array_equal([state.legal_actions_mask() for state in states], batch.observe().mask)


def one_move(rules: str, name: str) -> Rounds:
    import pyspiel

    rng, rival = np.random.default_rng(0), pyspiel.load_game(name)

    def play(methods: list[Callable[[int], None]]) -> None:
        for method, actions in zip(methods, scripts, strict=True):
            for action in actions:
                method(action)

    scripts: list[list[int]] = []
    while (moves := sum(map(len, scripts))) < 20_000:
        game = kinarow.Game(rules)
        while not game.done:
            game.play(rng.choice(game.legal_actions()))
        scripts.append(game.actions)
    while True:
        games = [kinarow.Game(rules) for _ in scripts]
        states = [rival.new_initial_state() for _ in scripts]
        ours = timed(moves, play, [game.play for game in games])
        yield ours, timed(moves, play, [state.apply_action for state in states])
        results = [{1: "first", -1: "second", 0: "draw"}[state.returns()[0]] for state in states]
        assert results == [game.result for game in games]


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 21
    if sys.platform == "linux":
        # This must precede the import of JAX, which starts a thread for each core that it may use.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["JAX_PLATFORMS"] = "cpu"
    races = [
        ("`Batch.step`, tictactoe", "pgx", against_pgx("tictactoe", "tic_tac_toe")),
        ("`Batch.step`, connect4", "pgx", against_pgx("connect4", "connect_four")),
        ("`Batch.step`, gomoku", "OpenSpiel", against_open_spiel()),
        ("`Game.play`, tictactoe", "OpenSpiel", one_move("tictactoe", "tic_tac_toe")),
        ("`Game.play`, connect4", "OpenSpiel", one_move("connect4", "connect_four")),
        ("`Game.play`, gomoku", "OpenSpiel", one_move("gomoku", "gomoku")),
    ]
    print(f"{count} rounds on the path {kinarow.Batch('tictactoe', 1).path}; ns for one game.\n")
    print("| Call | kinarow | Rival | Its time | Ratio |\n| --- | ---: | --- | ---: | ---: |")
    for call, rival, rounds in races:
        next(rounds)  # To compile, and to warm up.
        times = np.array([next(rounds) for _ in range(count)])
        ours, theirs = np.median(times, axis=0)
        low, ratio, high = np.quantile(times[:, 1] / times[:, 0], [0.25, 0.5, 0.75])
        spread = f"{ratio:.1f} ({low:.1f} to {high:.1f})"
        print(f"| {call} | {ours:.1f} | {rival} | {theirs:,.0f} | {spread} |", flush=True)


if __name__ == "__main__":
    main()

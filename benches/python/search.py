"""Times `kinarow.Search` against mctx on pgx, with a network that costs nothing.

    pip install ./crates/python --requirement benches/python/requirements.txt
    python benches/python/search.py [ROUNDS] > benches/results/search.md

In each round every contender searches 1,024 games with 64 simulations and root noise, from a new
tree, after four random moves. All share one core and are timed by the processor's clock. Only one
thread against two is timed by the wall clock, and needs a quiet machine.
"""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import kinarow

GAMES, SIMULATIONS, OPENING = 1024, 64, 4
METHODS = {"puct": "muzero_policy", "gumbel": "gumbel_muzero_policy"}


def opened(rules: str) -> tuple[kinarow.Batch, list[NDArray[np.uint32]]]:
    batch, played = kinarow.Batch(rules, GAMES), []
    for _ in range(OPENING):
        played.append(batch.random_actions())
        batch.step(played[-1])
    return batch, played


def ours(rules: str, method: Any, threads: int = 1) -> Callable[[], None]:
    batch, _ = opened(rules)
    search = kinarow.Search(SIMULATIONS, method=method, explore=True, threads=threads)
    logits, values = np.zeros((GAMES, batch.action_count), np.float32), np.zeros(GAMES, np.float32)

    def run() -> None:
        found = search.run(batch, lambda _, mask: (logits[: len(mask)], values[: len(mask)]))
        assert found.visits[0].sum() == SIMULATIONS

    return run


def rival(policy: str) -> Callable[[], None]:
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx

    env, key = pgx.make("connect_four"), jax.random.PRNGKey(0)
    state, (batch, played) = jax.vmap(env.init)(jax.random.split(key, GAMES)), opened("connect4")
    for actions in played:
        state = jax.vmap(env.step)(state, actions.astype(np.int32))
    np.testing.assert_array_equal(state.observation, batch.observe().observation)

    def logits(state: Any) -> Any:
        return jnp.where(state.legal_action_mask, 0.0, np.finfo(np.float32).min)

    def recurrent(_: None, key: Any, action: Any, state: Any) -> Any:
        after = jax.vmap(env.step)(state, action)
        output = mctx.RecurrentFnOutput(
            reward=after.rewards[jnp.arange(GAMES), state.current_player],
            discount=jnp.where(after.terminated, 0.0, -1.0),
            prior_logits=logits(after),
            value=jnp.zeros(GAMES),
        )
        return output, after

    def search(key: Any, state: Any) -> Any:
        root = mctx.RootFnOutput(
            prior_logits=logits(state), value=jnp.zeros(GAMES), embedding=state
        )
        found = getattr(mctx, policy)(
            None, key, root, recurrent, SIMULATIONS, invalid_actions=~state.legal_action_mask
        )
        return found.action, found.action_weights

    compiled = partial(jax.jit(search), key, state)
    return lambda: jax.block_until_ready(compiled())


def rounds(count: int, clock: Callable[[], int], *contenders: Callable[[], None]) -> NDArray[Any]:
    """The nanoseconds of a simulation, by contender and round. One more round warms up."""
    times = np.empty((len(contenders), count + 1))
    for number in range(count + 1):
        for index, run in enumerate(contenders):
            start = clock()
            run()
            times[index, number] = (clock() - start) / (GAMES * SIMULATIONS)
    return times[:, 1:]


def row(name: str, over: NDArray[Any], under: NDArray[Any]) -> str:
    low, ratio, high = np.quantile(over / under, [0.25, 0.5, 0.75])
    times = f"{np.median(over):,.0f} | {np.median(under):,.0f}"
    return f"| {name} | {times} | {ratio:.2f} ({low:.2f} to {high:.2f}) |"


def main() -> None:
    count, lines = int(sys.argv[1]) if sys.argv[1:] else 21, []
    for rules in ("connect4", "gomoku"):
        one, two = rounds(count, time.perf_counter_ns, ours(rules, "puct"), ours(rules, "puct", 2))
        lines.append(row(f"{rules}, puct: one thread, and two", one, two))
    if sys.platform == "linux":
        # This must precede the import of JAX, which starts a thread for each core that it may use.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ["JAX_PLATFORMS"] = "cpu"
    print("# The tree search\n\nWritten by `benches/python/search.py`.", end=" ")
    print(f"Times are nanoseconds a simulation, from {count} rounds.\n")
    print("| Contenders | First | Second | Ratio, with quartiles |\n| --- | ---: | ---: | ---: |")
    for method, policy in METHODS.items():
        contenders = rival(policy), ours("connect4", method), ours("gomoku", method)
        theirs, connect4, gomoku = rounds(count, time.process_time_ns, *contenders)
        print(row(f"connect4, {method}: mctx's `{policy}`, and kinarow", theirs, connect4))
        print(row(f"{method}: gomoku, and connect4", gomoku, connect4), flush=True)
    print("\n".join(lines))


if __name__ == "__main__":
    main()

"""Trains the AlphaZero example, measures its network along the way, and plots that.

    python benches/python/learning.py DATA/connect4 [--minutes 20]

The folder holds Pascal Pons's test sets, `Test_L*_R*`. It needs PyTorch and Matplotlib, and writes
benches/results/learning.md and docs/learning.svg. The measuring is done after the training.
"""

import argparse
import copy
import runpy
import tempfile
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import torch

import kinarow

ROOT = Path(__file__).parents[2]
EXAMPLE = runpy.run_path(str(ROOT / "crates/python/examples/alphazero.py"))
RULES, LAYOUT = EXAMPLE["RULES"], EXAMPLE["LAYOUT"]
# The shares of the training time at which the network is measured.
MARKS = [0, 0.025, 0.05, 0.1, 0.25, 0.5, 1]
# The other levels have limits of their own.
NODES = {"beginner": 200_000, "easy": 200_000, "medium": 200_000, "hard": 200_000, "full": 50_000}


class TestSet:
    """The positions of a file that are not lost, since in those every move keeps the value."""

    def __init__(self, path: Path, most: int, solver: kinarow.Solver) -> None:
        lines = [line.split() for line in path.read_text().splitlines()]
        kept = [(moves, int(score)) for moves, score in lines if int(score) >= 0][:most]
        self.games = [kinarow.Game(RULES, [int(it) - 1 for it in moves]) for moves, _ in kept]
        self.values = np.sign([score for _, score in kept])
        self.batch = kinarow.Batch(RULES, len(kept), restarts=False, **LAYOUT)
        for index, game in enumerate(self.games):
            self.batch.load(index, game)
        self.solver, self.known = solver, np.full((len(kept), 7), np.nan)

    def share_kept(self, actions: Any) -> float:
        games = np.arange(len(actions))
        new = np.flatnonzero(np.isnan(self.known[games, actions]))
        after = self.batch.select(new)
        after.step(actions[new])
        self.known[new, actions[new]] = -self.solver.solve_batch(after, weak=True).values
        return float(np.mean(self.known[games, actions] == self.values))


def trained(minutes: float) -> list[tuple[float, Any]]:
    """The minutes of training and the network, at each mark."""
    torch.manual_seed(0)
    network, seconds, saved = EXAMPLE["Network"](), 0.0, []
    with tempfile.TemporaryDirectory() as folder:
        rounds = EXAMPLE["train"](network, Path(folder, "checkpoint.pt"))
        for mark in MARKS:
            while seconds < 60 * minutes * mark:
                seconds = next(rounds)
            saved.append((seconds / 60, copy.deepcopy(network)))
    return [entry for at, entry in enumerate(saved) if at == 0 or entry[0] > saved[at - 1][0]]


def measured(network: Any, sets: dict[str, TestSet], games: int) -> dict[str, dict[str, float]]:
    def alone(step: kinarow.Step) -> Any:
        logits = network.evaluate(step.observation, step.mask)[0].numpy()
        return np.where(step.mask, logits, -np.inf).argmax(axis=1)

    def searched(batch: kinarow.Batch) -> Any:
        return kinarow.Search().run(batch, network.evaluate).actions

    def scores(agent: Any) -> dict[str, float]:
        return {
            level: kinarow.match(RULES, agent, level, games=games, nodes=nodes, **LAYOUT).score
            for level, nodes in NODES.items()
        }

    return {
        "Value-keeping moves, policy alone": {
            name: own.share_kept(alone(own.batch.observe())) for name, own in sets.items()
        },
        "Value-keeping moves, 64 simulations": {
            name: own.share_kept(searched(own.batch)) for name, own in sets.items()
        },
        "Score, policy alone": scores(alone),
        "Score, 64 simulations": scores((kinarow.Search(), network.evaluate)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures how the AlphaZero example learns.")
    parser.add_argument("sets", type=Path, help="the folder of Pons's test sets")
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--games", type=int, default=100, help="against each level")
    parser.add_argument("--positions", type=int, default=500, help="the most from each set")
    parser.add_argument("--table", type=Path, default=ROOT / "benches/results/learning.md")
    parser.add_argument("--plot", type=Path, default=ROOT / "docs/learning.svg")
    args, solver = parser.parse_args(), kinarow.Solver()
    paths = sorted(args.sets.glob("Test_L*_R*")) or parser.error(f"{args.sets} has no test sets")
    sets = {path.name[5:]: TestSet(path, args.positions, solver) for path in paths}
    minutes, networks = zip(*trained(args.minutes), strict=True)
    results = [measured(network, sets, args.games) for network in networks]

    sizes = ", ".join(f"{len(own.games)} of {name}" for name, own in sets.items())
    lines = [
        "# How the AlphaZero example learns\n",
        f"Written by `benches/python/learning.py`. PyTorch had {torch.get_num_threads()} threads.",
        f"A score is of {args.games} games, and `full` has {NODES['full']:,} nodes a move.",
        f"The positions are those of Pons's sets that are not lost: {sizes}.",
    ]
    plt.rcParams["svg.fonttype"] = "none"
    figure, axes = plt.subplots(2, 2, figsize=(9, 6.5), sharex=True, sharey="row", layout="tight")
    for title, plot in zip(results[0], axes.flat, strict=True):
        names = list(results[0][title])
        table = 100 * np.array([list(result[title].values()) for result in results])
        lines += [f"\n## {title}\n", f"| Minutes | {' | '.join(names)} |"]
        lines.append("| ---: " * (1 + len(names)) + "|")
        for time, row in zip(minutes, table, strict=True):
            lines.append(f"| {time:.1f} | {' | '.join(f'{share:.1f}%' for share in row)} |")
        plot.plot(minutes, table, marker=".", label=names)
        plot.set(title=title, xlabel="minutes of training", ylabel="%")
        plot.grid(alpha=0.3)
        plot.legend(loc="lower right", ncols=2, fontsize="small")
    args.table.write_text("\n".join(lines) + "\n")
    figure.savefig(args.plot, metadata={"Date": None})
    print("\n".join(lines))


if __name__ == "__main__":
    main()

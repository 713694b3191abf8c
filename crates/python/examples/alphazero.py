"""A small PyTorch network learns Connect Four by self-play with Gumbel search.

    python alphazero.py --minutes 5            # run it again to go on from its checkpoint
    python alphazero.py --minutes 5 --ray 2    # with self-play in two Ray actors

For a cluster of several machines, set RAY_ADDRESS.
"""

import argparse
import atexit
import os
import shutil
import site
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import kinarow

RULES = "connect4"
LAYOUT: dict[str, Any] = {"channels_first": True, "dtype": np.float32}
SIMULATIONS, LONGEST_OPENING = 32, 10
WINDOW, BATCH, EPOCHS = 12, 512, 4

# Observations, masks, policy targets and value targets.
Samples = list[NDArray[Any]]
Weights = dict[str, Tensor]


class Network(nn.Module):
    def __init__(self, width: int = 256) -> None:
        super().__init__()
        # Every line of four lies in one of the twelve 4x4 squares.
        self.stem = nn.Sequential(
            nn.Conv2d(2, 64, 4), nn.ReLU(), nn.Flatten(), nn.Linear(768, width)
        )
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU()) for _ in range(3)
        )
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 8))

    def forward(self, observation: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.stem(observation)
        for block in self.blocks:
            hidden = hidden + block(hidden)
        out = self.head(hidden)
        return out[:, :7], out[:, 7].tanh()

    @torch.inference_mode()
    def evaluate(self, observation: NDArray[Any], mask: NDArray[Any]) -> tuple[Tensor, Tensor]:
        return self.forward(torch.from_numpy(observation))


class SelfPlay:
    """It keeps nothing from call to call, so an actor that dies can simply be started again."""

    def play(self, weights: Weights, games: int, seed: int) -> Samples:
        network, rng = Network(), np.random.default_rng(seed)
        network.load_state_dict(weights)
        batch = kinarow.Batch(RULES, games, seed=seed, restarts=False, **LAYOUT)
        search = kinarow.Search(SIMULATIONS, method="gumbel", explore=True, seed=seed)
        opening = rng.integers(LONGEST_OPENING + 1, size=games)
        for ply in range(LONGEST_OPENING):
            step = batch.step(batch.random_actions(), wait=opening <= ply)
        plies = []
        while (going := np.flatnonzero(~step.done)).size:
            found = search.run(batch, network.evaluate)
            arrays = step.observation, step.mask, found.policy, found.values, step.to_move
            plies.append([going, *(array[going] for array in arrays)])
            step = batch.step(found.actions)
        game, *samples, searched, side = map(np.concatenate, zip(*plies, strict=True))
        verdict, sign = batch.verdicts[game], 1 - 2 * side
        result = sign * (verdict == kinarow.Verdict.FIRST) - sign * (
            verdict == kinarow.Verdict.SECOND
        )
        # The search's value is less noisy than the result, and the result is less biased.
        return [*samples, (searched + result) / 2]


def start_ray(cores: int) -> Any:
    """Joins the cluster at RAY_ADDRESS, or else starts one that keeps to 127.0.0.1."""
    local: dict[str, Any] = {}
    if "RAY_ADDRESS" not in os.environ:
        local = {"address": "local", "num_cpus": cores, "include_dashboard": False}
        # Even with its usage statistics off, Ray asks the clouds' metadata servers where it runs,
        # unless its home has this file.
        home = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, home)
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=home, USERPROFILE=home)
        os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
    import ray

    ray.init(**local)
    return ray


def on_ray(count: int) -> Callable[[Weights, int, int], Samples]:
    """Self-play that is shared among so many actors."""
    ray = start_ray(count)
    remote = ray.remote(num_cpus=1, max_restarts=-1, max_task_retries=-1)(SelfPlay)
    actors = [remote.remote() for _ in range(count)]

    def play(weights: Weights, games: int, seed: int) -> Samples:
        shared, each = ray.put(weights), -(-games // count)
        calls = [it.play.remote(shared, each, seed * count + at) for at, it in enumerate(actors)]
        return [np.concatenate(arrays) for arrays in zip(*ray.get(calls), strict=True)]

    return play


def learn(network: Network, optimizer: torch.optim.Optimizer, window: deque[Samples]) -> float:
    """Learns from random samples of the last rounds, half of them mirrored, and gives the loss."""
    samples = [np.concatenate(arrays) for arrays in zip(*window, strict=True)]
    rng, losses = np.random.default_rng(), []
    for _ in range(1 + EPOCHS * len(window[-1][0]) // BATCH):
        chosen, symmetries = rng.integers(len(samples[0]), size=BATCH), rng.integers(2, size=BATCH)
        *arrays, values = (array[chosen] for array in samples)
        turned = kinarow.transform(RULES, symmetries, *arrays, channels_first=True)
        observation, mask, policy, value = map(torch.from_numpy, (*turned, values))
        logits, predicted = network(observation)
        loss = nn.functional.cross_entropy(logits.masked_fill(~mask, -1e9), policy)
        loss += nn.functional.mse_loss(predicted, value)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        losses.append(loss.item())
    return float(np.mean(losses))


def train(network: Network, checkpoint: Path, games: int = 512, actors: int = 0) -> Iterator[float]:
    """Trains for ever. After each round it saves, and yields the seconds of all rounds so far."""
    optimizer, rounds, seconds = torch.optim.AdamW(network.parameters(), weight_decay=0.05), 0, 0.0
    if checkpoint.exists():
        weights, moments, rounds, seconds = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    play, window = on_ray(actors) if actors else SelfPlay().play, deque[Samples](maxlen=WINDOW)
    while True:
        start = time.monotonic()
        window.append(play(network.state_dict(), games, rounds))
        optimizer.param_groups[0]["lr"] = 2e-3 / (1 + rounds / 40)
        loss = learn(network, optimizer, window)
        rounds, seconds = rounds + 1, seconds + time.monotonic() - start
        # Replaced whole, so that a crash leaves the last one.
        partial = checkpoint.with_name(f"{checkpoint.name}.partial")
        torch.save((network.state_dict(), optimizer.state_dict(), rounds, seconds), partial)
        partial.replace(checkpoint)
        print(f"round {rounds}: {seconds:.0f} s, loss {loss:.3f}", flush=True)
        yield seconds


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a network on Connect Four by self-play.")
    parser.add_argument("--minutes", type=float, default=20, help="how long this run trains")
    parser.add_argument("--checkpoint", type=Path, default=Path("alphazero.pt"))
    parser.add_argument("--games", type=int, default=512, help="the games of a round")
    parser.add_argument("--ray", type=int, nargs="?", const=2, default=0, metavar="ACTORS")
    args, network = parser.parse_args(), Network()
    end = time.monotonic() + 60 * args.minutes
    for _ in train(network, args.checkpoint, args.games, args.ray):
        if time.monotonic() >= end:
            break
    result = kinarow.match(
        RULES, (kinarow.Search(), network.evaluate), "medium", games=100, **LAYOUT
    )
    print("Against medium: {:.0%} ({:.0%} to {:.0%})".format(result.score, *result.interval))


if __name__ == "__main__":
    main()

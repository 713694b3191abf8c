"""The example needs PyTorch and Ray, so `.ci/python` runs these in an environment of their own."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("torch")

EXAMPLE = Path(__file__).parents[1] / "examples/alphazero.py"


def heed_ctrl_c():
    """A job in a shell's background ignores it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(folder, *arguments):
    command = [sys.executable, EXAMPLE, "--games", "16", *arguments]
    environment = {name: value for name, value in os.environ.items() if name != "RAY_ADDRESS"}
    environment["OMP_NUM_THREADS"] = "1"
    return subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c,
    )


def test_it_goes_on_from_its_checkpoint(tmp_path):
    for number in (1, 2):
        with start(tmp_path, "--minutes", "0") as run:
            lines = run.stdout.read().splitlines()
        assert run.returncode == 0
        assert lines[0].startswith(f"round {number}:")
        assert lines[1].startswith("Against medium")


def test_training_on_ray_outlives_an_actor(tmp_path):
    psutil = pytest.importorskip("psutil")

    def actors():
        children = psutil.Process(run.pid).children(recursive=True)
        alive = (it for it in children if it.status() != psutil.STATUS_ZOMBIE)
        return {it for it in alive if " ".join(it.cmdline()).startswith("ray::SelfPlay")}

    with start(tmp_path, "--ray", "2") as run:
        try:
            rounds = (line for line in run.stdout if line.startswith("round"))
            next(rounds)
            killed, spared = actors()
            killed.kill()
            # The rounds that are done may wait in the pipe.
            while len(actors() - {killed}) < 2:
                next(rounds)
            assert [next(rounds) for _ in range(3)]
            assert spared in actors()
        finally:
            run.send_signal(signal.SIGINT)
            run.stdout.read()

"""A table of action values learns tic-tac-toe by self-play, and is then scored by the solver."""

import numpy as np
from numpy.typing import NDArray

import kinarow

RULES = "tictactoe"
GAMES, STEPS, EXPLORATION = 4096, 300, 0.8

Values = NDArray[np.float32]


def number(observation: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Each position as a number in base 3, as the side to move sees it."""
    digits = (observation @ np.array([1, 2])).reshape(-1, 9)
    return np.asarray(digits @ 3 ** np.arange(9))


def train() -> Values:
    """Q-learning: a move is worth its reward, or else the opposite of the best reply."""
    rng, batch = np.random.default_rng(0), kinarow.Batch(RULES, GAMES)
    values = np.zeros((3**9, batch.action_count), np.float32)
    step = batch.reset()
    for _ in range(STEPS):
        before = number(step.observation)
        greedy = np.where(step.mask, values[before], -np.inf).argmax(axis=1)
        actions = np.where(rng.random(GAMES) < EXPLORATION, batch.random_actions(), greedy)
        step = batch.step(actions)
        best_reply = np.where(step.mask, values[number(step.observation)], -np.inf).max(axis=1)
        values[before, actions] = np.where(step.done, step.reward, -best_reply)
    return values


def score(values: Values) -> tuple[int, int]:
    """In how many positions the agent's move keeps the solver's result, and how many there are."""
    game, solver = kinarow.Game(RULES), kinarow.Solver()
    is_perfect: dict[int, bool] = {}

    def visit() -> None:
        if game.done or game.key in is_perfect:
            return
        known = values[number(game.observation())[0]]
        after = game.copy()
        after.play(np.where(game.mask(), known, -np.inf).argmax())
        is_perfect[game.key] = solver.solve(after).result == solver.solve(game).result
        for action in game.legal_actions():
            game.play(action)
            visit()
            game.undo()

    visit()
    return sum(is_perfect.values()), len(is_perfect)


if __name__ == "__main__":
    print("The agent's move is perfect in {} of {} positions.".format(*score(train())))

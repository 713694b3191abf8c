import numpy as np

import kinarow

RULES = [
    "tictactoe",
    "connect4",
    "renju,9x9",
    "omok,9x9",
    "7x7,k=4,stones=2",
    "5x3,k=3,misere",
    "4x4,k=3,wrap",
]

# Black's h8 would make two open threes.
DOUBLE_THREE = "h6 a1 h7 a3 f8 a5 g8 a7"


def random_game(rules, seed, moves=10_000):
    rng, game = np.random.default_rng(seed), kinarow.Game(rules)
    while not game.done and len(game.moves) < moves:
        game.play(rng.choice(game.legal_actions(fouls=True)))
    return game


def assert_same_steps(one, other):
    for left, right in zip(one, other, strict=True):
        np.testing.assert_array_equal(left, right, strict=True)

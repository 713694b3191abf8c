import numpy as np
import pytest
from common import RULES, random_game
from numpy.testing import assert_array_equal

from kinarow import Game, KinarowError, transform, transform_actions


@pytest.mark.parametrize("rules", RULES)
def test_arrays_turn_as_games_do(rules):
    game = random_game(rules, 2, moves=4)
    images = [game.transformed(name) for name in game.symmetries]
    for name, image in zip(game.symmetries, images, strict=True):
        observation, mask = transform(rules, name, game.observation(), game.mask())
        assert_array_equal(observation, image.observation(), strict=True)
        assert_array_equal(mask, image.mask(), strict=True)
        assert transform_actions(rules, name, game.actions).tolist() == image.actions

    each, policy = np.arange(len(images)), np.eye(game.action_count, dtype="f4")[game.actions[0]]
    stacked = [np.stack([array] * len(each)) for array in (game.observation(), policy)]
    observations, policies = transform(rules, each, *stacked)
    assert_array_equal(observations, [image.observation() for image in images])
    assert policies.dtype == np.float32
    assert policies.argmax(axis=1).tolist() == [image.actions[0] for image in images]
    assert_array_equal(transform(rules, 1, *stacked)[0][0], images[1].observation())


def test_the_names_mean_what_they_say():
    board = np.arange(9).reshape(3, 3, 1)
    assert_array_equal(transform("tictactoe", "turn_left", board)[0], np.rot90(board))
    assert_array_equal(transform("tictactoe", "mirror", board)[0], np.fliplr(board))


def test_bad_arrays_are_named():
    observation = Game("connect4").observation()
    for words, arguments in {
        "one of identity, mirror": ("flip", observation),
        "from 0 to 1, not 2": (2, observation),
        "integers": (1.0, observation),
        "symmetry must have the shape": ([0, 1], observation),
        "observation must have the shape": ("mirror", observation.T),
        "policy 1 must have the shape": ("mirror", observation, np.zeros(42)),
    }.items():
        with pytest.raises(KinarowError, match=words):
            transform("connect4", *arguments)
    with pytest.raises(KinarowError, match="not -1"):
        transform_actions("connect4", "mirror", [-1])

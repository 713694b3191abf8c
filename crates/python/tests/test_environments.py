import copy
import pickle

import gymnasium
import numpy as np
import pytest
from common import RULES
from gymnasium.utils.env_checker import check_env
from pettingzoo import AECEnv
from pettingzoo.test import api_test, render_test, seed_test

import kinarow.gymnasium
import kinarow.pettingzoo


@pytest.mark.parametrize("rules", [*RULES, "gomoku"])
# Its advice on dict spaces and empty boards spares only PettingZoo's own board games, by name.
@pytest.mark.filterwarnings("ignore:Observation (is not|space for each|numpy array is all zeros)")
def test_pettingzoos_own_tests_pass(rules):
    assert isinstance(kinarow.pettingzoo.env(rules), AECEnv)
    api_test(kinarow.pettingzoo.env(rules), num_cycles=300)
    seed_test(lambda: kinarow.pettingzoo.env(rules))
    render_test(lambda **options: kinarow.pettingzoo.env(rules, **options))


def test_each_agent_sees_its_own_stones_first_and_gets_its_own_reward():
    env = kinarow.pettingzoo.env("3x1,k=2,misere", render_mode="ansi")
    env.reset()
    env.step(0)
    with pytest.raises(kinarow.IllegalMoveError, match="taken"):
        env.step(0)
    waiting, acting = env.observe("player_0"), env.observe("player_1")
    assert [seen["observation"][0, 0].tolist() for seen in (waiting, acting)] == [[1, 0], [0, 1]]
    assert [seen["action_mask"].tolist() for seen in (waiting, acting)] == [[0, 0, 0], [0, 1, 1]]
    env.step(2)
    env.step(1)
    assert env.rewards == {"player_0": -1, "player_1": 1}
    assert "[X][X] O" in env.render()


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("side", ["first", "second", "random"])
def test_gymnasiums_own_check_passes(rules, side):
    check_env(kinarow.gymnasium.env(rules, "beginner", side=side).unwrapped)


def test_random_play_never_beats_the_full_engine_and_a_seed_repeats():
    env = gymnasium.make("kinarow/Engine-v0", rules="tictactoe", level="full", side="random")

    def episode(seed):
        (_, info), is_over = env.reset(seed=seed), False
        env.action_space.seed(seed)
        while not is_over:
            _, reward, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        return reward, env.unwrapped.side, env.unwrapped.game.moves

    episodes = [episode(seed) for seed in range(30)]
    assert {reward for reward, _, _ in episodes} == {-1, 0}
    assert {side for _, side, _ in episodes} == {"first", "second"}
    assert episode(3) == episodes[3]


def test_an_illegal_action_loses_and_a_foreign_one_is_refused():
    env = kinarow.gymnasium.EngineEnv("tictactoe")
    env.reset(seed=0)
    env.step(4)
    for action in (9, -1, 0.5):
        with pytest.raises(kinarow.KinarowError):
            env.step(action)
    other = copy.deepcopy(env)
    _, reward, is_over, _, info = env.step(4)
    assert (reward, is_over, info["illegal"]) == (-1, True, "action 4: b2 is already taken")
    with pytest.raises(kinarow.IllegalMoveError, match="reset"):
        env.step(0)
    assert other.action_masks().sum() == 7


def test_a_picture_shows_the_stones_where_they_are():
    env = kinarow.pettingzoo.env("4x2,k=3", render_mode="rgb_array")
    env.reset()
    env.step(1)
    env.step(7)
    centres = env.render()[60::120, 60::120].mean(axis=2)
    assert np.digitize(centres, [50, 230]).tolist() == [[1, 0, 1, 1], [1, 1, 1, 2]]


@pytest.mark.parametrize("option", ["level", "side", "nodes", "render_mode", "opponent", "opening"])
def test_a_bad_option_is_refused_at_once(option):
    with pytest.raises(kinarow.KinarowError, match=option):
        kinarow.gymnasium.EngineEnv("tictactoe", **{option: "wrong"})


def play_on(env):
    """The moves of the game, once the agent has played its first legal action to the end."""
    while env.action_masks().any():
        env.step(env.action_masks().argmax())
    return tuple(env.unwrapped.game.moves)


def first_legal(step):
    return step.mask.argmax(axis=1)


def uniform(observation, mask):
    return np.zeros(mask.shape), np.zeros(len(mask))


@pytest.mark.parametrize(
    "opponent", ["easy", "full", "random", (kinarow.Search(8, explore=True), uniform)]
)
def test_a_copy_plays_the_same_game_and_seeds_play_others(opponent):
    env, games = kinarow.gymnasium.env("connect4", opponent=opponent, nodes=2000), set()
    for seed in range(12):
        env.reset(seed=seed)
        env.step(3)
        copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
        games.add(game := play_on(env))
        assert [play_on(other) for other in copies] == [game, game]
    assert len(games) >= 4


def test_an_opponent_of_ones_own_replies():
    env = gymnasium.make("kinarow/Engine-v0", rules="tictactoe", opponent=first_legal, start="b2")
    env.reset()
    assert play_on(env) == ("b2", "a3", "b3", "c3", "a2", "c2", "a1", "b1", "c1")


@pytest.mark.parametrize("make", [kinarow.gymnasium.env, kinarow.pettingzoo.env])
def test_games_begin_at_a_start_and_an_opening(make):
    env = make("gomoku", start="h8 i9", opening=2)

    def moves(**arguments):
        env.reset(**arguments)
        return env.unwrapped.game.moves

    games = [moves(seed=seed) for seed in range(5)]
    assert {(*game[:2], len(game)) for game in games} == {("h8", "i9", 4)}
    assert len(set(map(tuple, games))) == 5
    assert moves(seed=3) == games[3]
    assert moves(options={"start": kinarow.Game("gomoku", "a1 b2"), "opening": 0}) == ["a1", "b2"]
    for options, message in [
        ({"begin": 1}, "no option 'begin'"),
        ({"start": kinarow.Game("renju")}, "start must"),
    ]:
        with pytest.raises(kinarow.KinarowError, match=message):
            env.reset(options=options)

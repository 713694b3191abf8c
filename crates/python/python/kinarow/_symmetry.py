"""Turns and flips arrays for training. The compiled part says where each value goes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import KinarowError, WrongTypeError
from ._kinarow import Game, sources

_CELLS, _ACTIONS = 0, 1


def transform(
    rules: str | Game,
    symmetry: str | ArrayLike,
    observation: ArrayLike,
    *policies: ArrayLike,
    channels_first: bool = False,
) -> tuple[NDArray[Any], ...]:
    """New arrays of an observation and its masks or policies, turned or flipped together.

    `observation` is `(..., height, width, planes)`, or with `channels_first` it is
    `(..., planes, height, width)`. Each of `policies` is `(..., actions)`, with the same leading
    axes and any dtype. `symmetry` is a name from `Game(rules).symmetries`, or an index in that
    list, or an array `(...)` with an index for each sample. A `Game` in place of the rules
    has only the symmetries of its blocked cells.
    """
    game, observation = _game(rules), np.asarray(observation)
    samples, sides = observation.shape[:-3], observation.shape[-3:]
    if len(sides) < 3 or (sides[1:] if channels_first else sides[:2]) != game.shape:
        expected = "(..., planes, {}, {})" if channels_first else "(..., {}, {}, planes)"
        raise KinarowError(
            f"observation must have the shape {expected.format(*game.shape)}, "
            f"not {observation.shape}, unless channels_first is {not channels_first}"
        )
    area = game.shape[0] * game.shape[1]
    cells = observation.reshape(
        *samples, *((sides[0], area) if channels_first else (area, sides[2]))
    )
    arrays = [(cells, _CELLS)] + [(np.asarray(policy), _ACTIONS) for policy in policies]
    for number, (policy, _) in enumerate(arrays[1:], 1):
        if policy.shape != (shape := (*samples, game.action_count)):
            raise KinarowError(f"policy {number} must have the shape {shape}, not {policy.shape}")
    turned = [np.empty(array.shape, array.dtype) for array, _ in arrays]
    for name, chosen in _groups(game, symmetry, samples):
        orders = sources(game.rules, name)
        for out, (array, kind) in zip(turned, arrays, strict=True):
            axis = -2 if kind == _CELLS and not channels_first else -1
            out[chosen] = array[chosen].take(orders[kind], axis=axis)
    return (turned[0].reshape(observation.shape), *turned[1:])


def transform_actions(
    rules: str | Game, symmetry: str | ArrayLike, actions: ArrayLike
) -> NDArray[np.int64]:
    """The actions that these become under `transform` with the same `symmetry`."""
    game = _game(rules)
    given = _indices(actions, "actions", game.action_count)
    turned = np.empty(given.shape, np.int64)
    for name, chosen in _groups(game, symmetry, given.shape):
        turned[chosen] = np.argsort(sources(game.rules, name)[_ACTIONS])[given[chosen]]
    return turned


def _game(rules: str | Game) -> Game:
    return rules if isinstance(rules, Game) else Game(rules)


def _groups(
    game: Game, symmetry: str | ArrayLike, samples: tuple[int, ...]
) -> Iterator[tuple[str, Any]]:
    """Each symmetry in use, and an index for the samples that get it."""
    if isinstance(symmetry, str):
        yield symmetry, ...
        return
    indices = _indices(symmetry, "symmetry", len(game.symmetries))
    if indices.shape not in ((), samples):
        raise KinarowError(f"symmetry must have the shape {samples}, not {indices.shape}")
    for index in np.unique(indices):
        yield game.symmetries[index], indices == index if indices.shape else ...


def _indices(values: ArrayLike, name: str, count: int) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.dtype.kind not in "iu" and array.size:
        raise WrongTypeError(f"{name} must be integers, not {array.dtype}")
    if (misfits := array[(array < 0) | (array >= count)]).size:
        raise KinarowError(f"{name} must be from 0 to {count - 1}, not {misfits[0]}")
    return array.astype(np.int64)

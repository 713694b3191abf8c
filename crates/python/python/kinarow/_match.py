"""Matches between agents, levels, random play and perfect play."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import KinarowError, PositionError, wrong_type
from ._kinarow import Batch, Engine, Game, Record, Search, Solver, play_match
from ._results import MatchResult, Step

Network: TypeAlias = Callable[[NDArray[Any], NDArray[np.bool_]], tuple[Any, Any]]
Player: TypeAlias = str | int | Engine | Callable[[Step], ArrayLike] | tuple[Search, Network]


def match(
    rules: str | Game,
    agent: Player,
    opponent: Player,
    *,
    games: int = 400,
    seed: int = 0,
    opening: int | None = None,
    nodes: int = 200_000,
    planes: Iterable[str] = (),
    channels_first: bool = False,
    dtype: DTypeLike = bool,
    fouls: bool = False,
) -> MatchResult:
    """Plays an even number of `games`, all at once, and says how `agent` did against `opponent`.

    Each is a function from a `Step` of the games in which it is to move to their actions, or a pair
    `(search, network)`, or a level or an `Engine`, or "random" or "perfect". The engine searches up
    to so many `nodes` for a move. Perfect play takes as long as the solver does.

    Each opening is played twice, and `agent` is the first player in the even games. An opening is
    so many random moves from the empty board, or from the `Game` given for `rules`; by default as
    few as make all pairs differ. `planes` and the arguments after it are as for a `Batch`.
    """
    start = rules if isinstance(rules, Game) else Game(rules)
    batch = Batch(
        start.rules,
        games,
        seed=seed,
        keep_moves=True,
        planes=planes,
        channels_first=channels_first,
        dtype=dtype,
        fouls=fouls,
    )
    batch.set_start(start)
    seeds = np.random.default_rng(seed).integers(1 << 63, size=2).tolist()
    players = [mover(agent, "agent", seeds[0], nodes), mover(opponent, "opponent", seeds[1], nodes)]
    score, interval, elo, played = play_match(
        batch, opening, seed, lambda index, own: players[index](own)
    )
    names = [_name(agent, "agent"), _name(opponent, "opponent")]
    records = [
        Record(game, names=(names[index % 2], names[1 - index % 2]))
        for index, game in enumerate(played)
    ]
    wins = sum(game.result == ("first", "second")[at % 2] for at, game in enumerate(played))
    draws = sum(game.result == "draw" for game in played)
    return MatchResult(score, interval, elo, wins, draws, len(played) - wins - draws, records)


def mover(player: Player, name: str, seed: int, nodes: int) -> Callable[[Batch], ArrayLike]:
    """A function that gives the player's action in each game of a batch."""
    match player:
        case "random":
            return Batch.random_actions
        case "perfect":
            solver = Solver()
            return lambda batch: _perfect_actions(solver, batch)
        case Engine():
            return lambda batch: player.search_batch(batch, nodes=nodes).actions
        case str() | int():
            try:
                return mover(Engine(player, seed=seed), name, seed, nodes)
            except KinarowError as error:
                raise KinarowError(f'{name}: {error}; or give "random" or "perfect"') from None
        case (Search() as given, network) if callable(network):
            # The given one may hold the trees of another network.
            settings = given.settings
            settings["seed"] = seed
            search = Search(**settings)
            return lambda batch: search.run(batch, network).actions
    if not callable(player):
        raise wrong_type(player, name, "a function, a name, an Engine or (search, network)")
    return lambda batch: player(batch.observe())


def _perfect_actions(solver: Solver, batch: Batch) -> NDArray[np.int64]:
    actions = solver.solve_batch(batch, weak=True).actions
    if (actions < 0).any():
        raise PositionError("there is no perfect play: the solver cannot prove a position")
    return actions


def _name(player: Player, role: str) -> str:
    if isinstance(player, Engine):
        return player.level
    return player if isinstance(player, str) else role

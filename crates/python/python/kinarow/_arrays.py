"""Recorded games as arrays to learn from."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from numpy.typing import DTypeLike

from ._errors import KinarowError, ReadError, wrong_type
from ._files import read
from ._kinarow import EXTENSIONS, Game, Record, positions
from ._results import Positions

Source: TypeAlias = Game | Record | str | os.PathLike[str]


def to_arrays(
    source: Source | Iterable[Source],
    rules: str | None = None,
    *,
    planes: Iterable[str] = (),
    channels_first: bool = False,
    dtype: DTypeLike = bool,
    fouls: bool = False,
    **reading: Any,
) -> Positions:
    """The `Positions` before each move of some games, which must all have the same rules.

    `source` is a game, a record, the path of a file or a folder, or any number of those. A folder
    gives the files in and below it that the command line would take, by name. `rules` and any
    other arguments are for `read`. `planes`, `channels_first`, `dtype` and `fouls` are as for a
    `Batch`.
    """
    if isinstance(source, Game | Record | str | os.PathLike):
        source = [source]
    if not isinstance(source, Iterable):
        raise wrong_type(source, "source", "games, records or paths")
    records = [record for item in source for record in _records(item, rules, reading)]
    if not records and rules is None:
        raise KinarowError("there are no games, and no rules to give the arrays a shape")
    shared = records[0].rules if records else str(rules)
    return positions(records, shared, planes, channels_first, dtype, fouls)


def _records(item: Source, rules: str | None, reading: dict[str, Any]) -> Iterator[Record]:
    if isinstance(item, str | os.PathLike):
        for path in _files(Path(item)):
            yield from read(path, rules, **reading)
    else:
        yield item if isinstance(item, Record) else Record(item)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = sorted(
        file
        for file in path.rglob("[!.]*")
        if file.suffix[1:].lower() in EXTENSIONS and not file.is_dir()
    )
    if not found:
        raise ReadError(f"{path}: the folder has no file that ends in .{', .'.join(EXTENSIONS)}")
    return found

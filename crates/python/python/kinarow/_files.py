"""Games from and to files, one at a time."""

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath
from typing import Any, Literal, Protocol, TypeVar

from . import _kinarow
from ._errors import LossWarning, ReadError, ReadWarning, wrong_type
from ._kinarow import Game, GameTree, Record

_CHUNK = 1 << 16
# Past so many different warnings of one file, the rest are only in `Record.warnings`.
_MOST_WARNINGS = 100
# This one puts a game's result in doubt, so it is given for each game that has it.
_OF_ONE_GAME = "the result depends on the rule"

AnyGame = Game | GameTree | Record
G = TypeVar("G", bound=AnyGame)


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


class Writable(Protocol):
    def write(self, data: Any, /) -> object: ...


def read(
    source: str | os.PathLike[str] | bytes | bytearray | memoryview | Readable,
    rules: str | None = None,
    *,
    format: str | None = None,
    columns_from: Literal[0, 1] | None = None,
    skip_i: bool = False,
    first: Literal["red", "yellow"] | None = None,
    blocked: str | Iterable[str] = (),
    on_error: Callable[[ReadError], object] | None = None,
) -> Iterator[Record]:
    """The games of a path, an open file or bytes, one at a time. For text in a str, use `parse`.

    The content decides the format and the encoding, unless `format` is one of moves, board, psq,
    sgf, csv, jsonl, actions, scored, pgn, rif, rec, c5 and lib. `rules` that name a preset or k
    replace the file's rule, and other words change it; a list of moves needs them. `columns_from`
    is the number of the leftmost column, `skip_i` is for boards lettered as in Go, and `first` says
    who began in a picture of R and Y. `blocked` gives blocked cells to the games that state none.

    A game that is unreadable or illegal raises ReadError. With `on_error`, that is called with the
    error instead, and the games after it still come. What had to be assumed is a ReadWarning.
    """
    if on_error is not None and not callable(on_error):
        raise wrong_type(on_error, "on_error", "callable")
    if isinstance(source, bytes | bytearray | memoryview):
        source = io.BytesIO(source)
    if isinstance(source, str | os.PathLike):
        name, chunks = os.fsdecode(source), _chunks_of_path(source)
    elif hasattr(source, "read"):
        name, chunks = getattr(source, "name", ""), _chunks(source)
    else:
        raise wrong_type(source, "source", "a path, an open file or bytes")
    name = name.encode(errors="replace").decode() if isinstance(name, str) else ""
    reader = _kinarow.Reader(chunks, name, rules, format, columns_from, skip_i, first, blocked)
    return _records(reader, on_error)


def parse(
    text: str,
    rules: str | None = None,
    *,
    format: str | None = None,
    columns_from: Literal[0, 1] | None = None,
    skip_i: bool = False,
    first: Literal["red", "yellow"] | None = None,
    blocked: str | Iterable[str] = (),
    on_error: Callable[[ReadError], object] | None = None,
) -> Iterator[Record]:
    """As `read`, for the text of a file."""
    if not isinstance(text, str):
        raise wrong_type(text, "text", "a str")
    return read(
        io.StringIO(text),
        rules,
        format=format,
        columns_from=columns_from,
        skip_i=skip_i,
        first=first,
        blocked=blocked,
        on_error=on_error,
    )


def write(
    games: AnyGame | Iterable[AnyGame],
    target: str | os.PathLike[str] | Writable,
    format: str | None = None,
) -> None:
    """Writes a game or a record, or any number of them, to a path or an open file, in UTF-8.

    `format` is one of moves, board, psq, sgf, csv, jsonl and actions; by default, the path's
    extension. What it cannot hold is a LossWarning, and a game that it would change a WriteError.
    A path is replaced whole or not at all, so the games may be read from that same path.
    """
    if isinstance(target, str | os.PathLike):
        path = os.fsdecode(target)
        entries = _entries(games, PurePath(path).suffix[1:] if format is None else format)
        _kinarow.replace_file(path, (entry.encode() for entry in entries))
    elif hasattr(target, "write"):
        entries, takes_text = _entries(games, format), _takes_text(target)
        for entry in entries:
            target.write(entry if takes_text else entry.encode())
    else:
        raise wrong_type(target, "target", "a path or an open file")


def to_text(games: AnyGame | Iterable[AnyGame], format: str) -> str:
    """What `write` would put in a file."""
    return "".join(_entries(games, format))


def unique(games: Iterable[G]) -> Iterator[G]:
    """The games or records that repeat no earlier one's rules, start and moves, up to symmetry."""
    return filter(_kinarow.Seen().insert, _each(games))


def _chunks(file: Readable) -> Iterator[bytes]:
    while chunk := file.read(_CHUNK):
        yield chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else bytes(chunk)


def _chunks_of_path(path: str | os.PathLike[str]) -> Iterator[bytes]:
    with open(path, "rb") as file:
        yield from _chunks(file)


def _records(
    reader: _kinarow.Reader, on_error: Callable[[ReadError], object] | None
) -> Iterator[Record]:
    told: set[str] = set()
    for item in reader:
        if isinstance(item, Record):
            place = f"{item.source}{', ' if item.source else ''}game {item.number}"
            own = [warning for warning in item.warnings if warning.startswith(_OF_ONE_GAME)]
            shared = [warning for warning in item.warnings if warning not in own]
            for warning in [*_new(shared, told), *own]:
                warnings.warn(f"{place}: {warning}", ReadWarning, stacklevel=2)
            yield item
        elif on_error is None:
            raise item
        else:
            on_error(item)


def _entries(games: AnyGame | Iterable[AnyGame], format: str | None) -> Iterator[str]:
    told: set[str] = set()
    each = iter([games]) if isinstance(games, AnyGame) else _each(games)
    yield _kinarow.header(format)
    for number, game in enumerate(each, 1):
        text, losses = _kinarow.entry(game, format, number)
        for loss in _new(losses, told):
            warnings.warn(f"the {format} format cannot hold {loss}", LossWarning, stacklevel=3)
        yield text


def _each(games: Iterable[G]) -> Iterator[G]:
    try:
        return iter(games)
    except TypeError as error:
        raise wrong_type(games, "games", "games or records") from error


def _new(messages: list[str], told: set[str]) -> Iterator[str]:
    for message in messages:
        if message not in told and len(told) < _MOST_WARNINGS:
            told.add(message)
            yield message


def _takes_text(file: Writable) -> bool:
    try:
        file.write("")
    except TypeError:
        return False
    return True

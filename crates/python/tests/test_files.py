import gzip
import io
import itertools
import pickle
import tempfile

import pytest
from common import random_game

import kinarow
from kinarow import Game, KinarowError, LossWarning, ReadError, ReadWarning, Record, WriteError

SGF = "(;GM[4]RU[renju]PB[René]PW[五目]RE[W+R]EV[Cup]DT[2020];B[hh]C[centre](;W[ih])(;W[aa]))"


def test_a_record_tells_what_its_file_does():
    (record,) = kinarow.parse(SGF)
    assert (record.names, record.event, record.date) == (("René", "五目"), "Cup", "2020")
    assert (record.claim, record.result, record.reason) == ("second", "ongoing", None)
    assert (record.rules, record.comments, record.number) == ("renju,15x15", ["centre"], 1)
    assert record.to_game() == Game("renju", "h8 i8")
    assert record.at(1).moves == ["h8"]
    assert "(;W[aa])" in kinarow.to_text(record, "sgf")
    assert "René" in record.to_svg()
    with pytest.raises(KinarowError, match="from 0 to 2"):
        record.at(3)


def test_paths_files_and_bytes_are_read_alike(tmp_path):
    path, data = tmp_path / "game.sgf", SGF.encode()
    path.write_bytes(data)
    with open(path, "rb") as binary, open(path, encoding="utf-8") as text:
        zipped = gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(data)))
        sources = [
            path,
            str(path),
            binary,
            text,
            zipped,
            data,
            memoryview(data),
            SGF.encode("utf-16"),
        ]
        records = [record for source in sources for record in kinarow.read(source)]
    assert (len(records), len(set(records))) == (len(sources), 1)
    assert {record.source for record in records[:4]} == {str(path)}
    with pytest.raises(FileNotFoundError, match="nothing"):
        next(kinarow.read(tmp_path / "nothing"))


@pytest.mark.parametrize("charset", ["GB2312", "ISO-8859-1", "Shift_JIS"])
def test_text_is_not_decoded_a_second_time(charset):
    (record,) = kinarow.parse(SGF.replace("GM[4]", f"GM[4]CA[{charset}]"))
    assert record.names == ("René", "五目")


@pytest.mark.parametrize(
    ("text", "options", "moves"),
    [
        ('[GameType "61,15"]\n\n1. h8 h9 *\n', {}, ["h8", "h9"]),
        ('<game rule="1" bresult="1"><move>h8 h9</move></game>', {}, ["h8", "h9"]),
        ("one\ntwo\n0,0,10\n1,0,10\n", {}, ["a20", "b20"]),
        ("44 2\n", {"rules": "connect4", "format": "scored"}, ["d1", "d2"]),
        ("[0, 8]", {"rules": "tictactoe", "format": "actions"}, ["a3", "c1"]),
        ("03", {"rules": "connect4", "columns_from": 0}, ["a1", "d1"]),
        ("h8 j8", {"rules": "gomoku", "skip_i": True}, ["h8", "i8"]),
        ("moves\tblack\nh8 h9\tAnn\n", {"rules": "gomoku"}, ["h8", "h9"]),
        (".......\n" * 5 + "RY.....\n", {"rules": "connect4", "first": "red"}, []),
    ],
)
@pytest.mark.filterwarnings("ignore::kinarow.ReadWarning")
def test_the_options_reach_the_reader(text, options, moves):
    assert [record.moves for record in kinarow.parse(text, **options)] == [moves]


def test_a_bad_game_is_named_and_need_not_stop_the_rest():
    text, errors = "a1\nb2 b2\nc3 ?\nc1\n", []
    with pytest.raises(ReadError, match=r"game 2: .*b2"):
        list(kinarow.parse(text, "tictactoe"))
    records = kinarow.parse(text, "tictactoe", on_error=errors.append)
    assert [record.number for record in records] == [1, 4]
    assert str(errors[1]).startswith("game 3: line 3")
    with pytest.raises(ReadError, match="give rules="):
        next(kinarow.parse("h8"))


def test_an_assumption_is_told_once():
    with pytest.warns(ReadWarning, match="game 1: no rule is stated") as caught:
        *_, last = kinarow.parse("(;B[hh])" * 3)
    assert (len(caught), last.number) == (1, 3)
    assert "no rule is stated" in pickle.loads(pickle.dumps(last)).warnings[0]


def test_reading_streams_and_passes_on_a_files_exception():
    class Endless:
        reads = 0

        def read(self, size):
            self.reads += 1
            if self.reads > 20:
                raise InterruptedError("enough")
            return b"h8 h9\n" * (size // 6)

    records = kinarow.read(Endless(), "gomoku")
    assert len(list(itertools.islice(records, 1000))) == 1000
    with pytest.raises(InterruptedError, match="enough"):
        list(records)


@pytest.mark.parametrize("format", ["moves", "board", "psq", "sgf", "csv", "jsonl", "actions"])
@pytest.mark.filterwarnings("ignore::kinarow.LossWarning")
def test_every_format_reads_back(format, tmp_path):
    games, path = [random_game("gomoku", seed) for seed in range(3)], tmp_path / f"games.{format}"
    kinarow.write((game for game in games), path)
    records = kinarow.read(path, "gomoku", format=format)
    assert [record.to_game().key for record in records] == [game.key for game in games]
    for mode, newline in (("w+", ""), ("w+b", None)):
        with tempfile.NamedTemporaryFile(mode, newline=newline) as file:
            kinarow.write(games, file, format)
            file.seek(0)
            assert file.read() in (path.read_bytes().decode(), path.read_bytes())


def test_a_table_keeps_the_facts_and_other_formats_say_what_they_lose():
    record = Record(Game("renju", "h8"), names=("=1+1", None), claim="draw", event="Cup", date="1")
    for format in ("csv", "jsonl"):
        assert list(kinarow.parse(kinarow.to_text(record, format))) == [record]
    with pytest.warns(LossWarning) as caught:
        assert kinarow.to_text([record, record], "moves") == "h8\nh8\n"
    assert sum("names" in str(warning.message) for warning in caught) == 1


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path):
    path, games = tmp_path / "games.sgf", [Game("tictactoe", move) for move in ("a1", "c3", "b2")]
    kinarow.write(games, path)
    kinarow.write(kinarow.unique(kinarow.read(path)), path)
    with pytest.raises(WriteError, match=r"game 2: .*52"):
        kinarow.write([games[0], Game("60x60,k=5")], path)
    with pytest.raises(ZeroDivisionError):
        kinarow.write((1 / 0 for _ in games), path)
    for bad in ((games, path, "rif"), (games, tmp_path / "x.tsv"), (["a1"], path), (5, path)):
        with pytest.raises(KinarowError, match="must be"):
            kinarow.write(*bad)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        kinarow.write(games, tmp_path / "nowhere/games.sgf")
    assert [record.moves for record in kinarow.read(path)] == [["a1"], ["b2"]]
    assert list(tmp_path.iterdir()) == [path]


def test_a_position_that_no_format_shows_is_not_written_as_another():
    batch = kinarow.Batch("renju", 1)
    batch.step([225])
    with pytest.raises(WriteError, match="a pass"):
        kinarow.to_text(batch.board(0), "sgf")
    assert batch.board(0)._repr_svg_() is None


def test_a_renlib_library_is_a_tree_and_its_refused_lines_are_named():
    header = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
    library = header + b"\x78\x08hi\0\0\x78\xc0\x68\xc0\x69\x40"
    with pytest.warns(ReadWarning, match="h8 h8"):
        (record,) = kinarow.read(library)
    tree = record.tree()
    tree.play("h8")
    assert (tree.comment, tree.children) == ("hi", ["h9", "i9"])


def test_blocked_cells_go_to_the_games_that_state_none():
    for blocked in ("d1 a6", ["d1", "a6"]):
        (record,) = kinarow.parse("44", "connect4", blocked=blocked)
        assert list(record.moves) == ["d2", "d3"]
        assert "KINAROWBLOCKED[df][aa]" in kinarow.to_text(record, "sgf")
    with pytest.raises(KinarowError):
        kinarow.parse("44", "connect4", blocked=["?"])

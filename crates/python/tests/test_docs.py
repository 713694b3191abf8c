import doctest
import pydoc
import re
import runpy
from pathlib import Path

import pytest

import kinarow

PACKAGE = Path(__file__).parents[1]
PAGES = ("python.md", "research.md", "search.md", "trees.md", "lines.md")
MANUAL = [PACKAGE.parents[1] / "docs" / page for page in PAGES]


@pytest.mark.parametrize("page", [*MANUAL, PACKAGE / "README.md"])
def test_the_examples_of_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    names = {}
    for example in examples:
        exec(example, names)


def test_help_has_words_for_every_name():
    assert doctest.testmod(kinarow) == (0, 3)
    page = pydoc.render_doc(kinarow, renderer=pydoc.plaintext)
    for name in kinarow.__all__:
        assert getattr(kinarow, name).__doc__.splitlines()[0] in page
    for kind in (
        "Batch",
        "Engine",
        "Game",
        "GameTree",
        "LineGame",
        "Record",
        "Search",
        "Solver",
        "Swap2",
    ):
        members = vars(getattr(kinarow, kind))
        assert [name for name in members if name[0] != "_" and not members[name].__doc__] == []


def test_the_agent_of_the_example_learns_perfect_play():
    example = runpy.run_path(str(PACKAGE / "examples/self_play.py"))
    assert example["score"](example["train"]()) == (4520, 4520)

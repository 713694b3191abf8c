import copy
import pickle
import random

import pytest

import kinarow
from kinarow import Game, GameTree, IllegalMoveError, KinarowError, Record

RESIGNED = "(;GM[4]SZ[15]RU[gomoku]PB[Ann]RE[B+R];B[hh]C[not a good move];W[ih])"


def test_variations_are_added_promoted_and_deleted():
    tree = GameTree("renju")
    tree.play("h8")
    tree.play("i9")
    tree.back()
    tree.play("h9")
    tree.comment = "the direct opening"
    assert (tree.path, tree.main_line) == (["h8", "h9"], ["h8", "i9"])
    tree.promote()
    tree.back()
    assert tree.children == ["h9", "i9"]
    tree.play("i9")
    tree.delete()
    assert (tree.children, tree.to_game()) == (["h9"], Game("renju", "h8"))
    assert Record(tree).comments == ["the direct opening"]


def test_a_record_keeps_its_names_and_ending_under_another_tree():
    (record,) = kinarow.parse(RESIGNED)
    tree = record.tree()
    assert (tree.path, tree.claim, tree.ended_by) == ([], "first", "resignation")
    tree.go_to(["h8", "a1"])
    edited = record.with_tree(tree)
    assert edited == record
    assert (edited.names, edited.ended_by) == (("Ann", None), "resignation")
    assert "(;W[ao])" in kinarow.to_text(edited, "sgf")
    tree.end("second", "time")
    assert "RE[W+T]" in kinarow.to_text(record.with_tree(tree), "sgf")
    assert Record(Game("gomoku"), claim="draw", ended_by="agreement").ended_by == "agreement"


def test_a_refusal_names_its_cause_and_changes_nothing():
    tree = GameTree(Game("gomoku", "h8 i9"))
    before = copy.deepcopy(tree)
    with pytest.raises(IllegalMoveError, match="already taken"):
        tree.go_to(["a1", "a2", "a1"])
    with pytest.raises(KinarowError, match="needs a claim"):
        tree.end(ended_by="time")
    with pytest.raises(KinarowError, match="mark must be one of"):
        tree.mark = "!!!"
    with pytest.raises(KinarowError, match="another game"):
        Record(Game("renju")).with_tree(tree)
    assert tree == before


@pytest.mark.parametrize("opening", ["swap2", "soosyrv-8", "taraguchi-10"])
def test_the_engine_takes_both_seats_of_an_opening(opening):
    tree, engine = GameTree("renju", opening=opening), kinarow.Engine(seed=1)
    while len(tree.to_game().moves) < 6:
        for step in engine.next_steps(tree, nodes=2000):
            tree.play(step)
    assert {tree.colour("opener"), tree.colour("other")} == {"first", "second"}
    (saved,) = kinarow.parse(kinarow.to_text(tree, "sgf"))
    assert (saved.tree().opening, saved.tree().main_line) == (opening, tree.path)


def nested(tree):
    """The nodes from the cursor down, as the model holds them."""
    children = {}
    for step in tree.children:
        tree.play(step)
        children[step] = nested(tree)
        tree.back()
    return {"comment": tree.comment, "children": children}


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_agree_with_a_model_and_survive_pickle_and_sgf(seed):
    rng, tree = random.Random(seed), GameTree("tictactoe")
    line = [{"comment": None, "children": {}}]
    for edit in rng.choices(["play", "back", "comment", "delete"], [10, 5, 2, 1], k=150):
        if edit == "play" and not tree.to_game().done:
            move = rng.choice(tree.to_game().legal_moves()[:3])
            tree.play(move)
            line.append(line[-1]["children"].setdefault(move, {"comment": None, "children": {}}))
        elif edit == "comment":
            tree.comment = line[-1]["comment"] = rng.choice([None, "a]\\", "é\n(;"])
        elif edit == "back" and tree.back():
            line.pop()
        elif edit == "delete" and tree.path:
            line.pop()
            del line[-1]["children"][tree.path[-1]]
            tree.delete()
    assert pickle.loads(pickle.dumps(tree)) == tree
    tree.go_to([])
    assert nested(tree) == line[0]
    assert pickle.loads(pickle.dumps(Record(tree))).tree() == tree
    (saved,) = kinarow.parse(kinarow.to_text(tree, "sgf"))
    assert saved.tree() == tree

"""What hashes.json tells apart."""

import dataclasses

import pytest

import judge
from judge.core import problem as model
from judge.core.case_sets import CaseSet, Entry, EntryParameter, ParameterKind, Recipe, WrittenValue
from judge.core.input import File
from judge.core.problem import Problem
from judge.core.rules import Rules
from judge.problems.generation import hashes

SIZE = EntryParameter("n", ParameterKind.RANGE, (WrittenValue("1"), WrittenValue("9")), 3)
ENTRY = Entry(2, generator="numbers", seed="1", count=5, params=(SIZE,))
MADE = {"small": [model.Test("small/1", File("blobs/a"), File("blobs/b"))]}


def problem(entry=ENTRY):
    return Problem(
        "p", "P", ".", Rules(), (), case_sets=(CaseSet("small", "small.yaml", (Recipe((entry,)),)),)
    )


def test_a_recipes_digest_is_the_released_one_wherever_it_stands_in_its_file():
    moved = dataclasses.replace(ENTRY, line=40)
    assert {hashes.recipe_digest(problem(each).case_sets[0]) for each in (ENTRY, moved)} == {
        "67003bf692ddc876"
    }


def test_an_edit_is_told_from_drift():
    hashes.write_hashes(problem(), MADE)
    assert hashes.read_hashes(problem())["small"]["tests"] == {"small/1": {"input": "a", "answer": "b"}}
    changed = {"small": [model.Test("small/1", File("blobs/a"), File("blobs/c"))]}
    assert hashes.compare_hashes(problem(), MADE) == ([], [])
    assert hashes.compare_hashes(problem(), changed) == ([], ["the answer of small/1"])
    assert hashes.compare_hashes(problem(dataclasses.replace(ENTRY, seed="2")), changed) == (["small"], [])


@pytest.mark.parametrize(
    ("text", "words"), [("{", "hashes.json:1: it is damaged"), ('{"format": 2}', "newer")]
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, text, words):
    (tmp_path / "hashes.json").write_text(text)
    with pytest.raises(judge.UsageError, match=words):
        hashes.read_hashes(problem())

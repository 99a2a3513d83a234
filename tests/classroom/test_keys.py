import dataclasses
from dataclasses import replace

import pytest

from judge.classroom import keys
from judge.core.comparison import Comparison
from judge.core.program import Language, ModuleSource, Program
from judge.core.rules import Checker, Limits, Rules
from judge.core.schema import Framing, Schema
from judge.programs.definitions import built_in_languages, language_named

PROGRAM = Program(
    "ann", "class/ann.py", Language("python", run=("python3",)), (("main.py", b"1"),), "main.py"
)
MODULE = ModuleSource("root", "problem.py", (("problem.py", b"pass"),))


def key(rules=None, program=PROGRAM, confined=True, seconds=2.0, toolchain="t"):
    return keys.program_key(keys.rules_key(rules or Rules(), confined), program, seconds, toolchain)


def grown(value, **field_options):
    """The same value, of a class that has gained a field."""
    added = [("later", int, dataclasses.field(default=0, **field_options))]
    kind = dataclasses.make_dataclass(type(value).__name__, added, bases=(type(value),), frozen=True)
    return kind(**vars(value))


def test_the_key_is_the_first_release_s():
    assert key() == "fe0b53a8dd2d3c228f09138dab7460ec23930550"


def test_a_later_field_counts_only_away_from_its_default():
    rules, program, language = grown(Rules()), grown(PROGRAM), grown(PROGRAM.language)
    assert key(rules, replace(program, language=language)) == key()
    assert key(replace(rules, later=1)) != key()
    assert key(program=replace(program, later=1)) != key()
    assert key(program=replace(PROGRAM, language=replace(language, later=1))) != key()
    assert key(replace(grown(Rules(), compare=False), later=1)) == key()


@pytest.mark.parametrize(
    "change",
    [
        {"rules": Rules(limits=Limits(memory_bytes=1))},
        {"rules": Rules(checker=Checker(Comparison(ignore_case=True)))},
        {"rules": Rules(schema=Schema(Framing(max_cases=2)))},
        {"rules": Rules(input_file="in.txt")},
        {"program": replace(PROGRAM, files=(("main.py", b"2"),))},
        {"program": replace(PROGRAM, language=Language("python", run=("pypy3",)))},
        {"confined": False},
        {"seconds": 3.0},
        {"toolchain": "newer"},
    ],
)
def test_what_can_change_a_verdict_changes_the_key(change):
    assert key(**change) != key()


def test_a_module_counts_only_where_it_judges():
    assert key(Rules(schema=Schema(source=MODULE)), replace(PROGRAM, name="bo", path="bo.py")) == key()
    rules = Rules(checker=Checker(function=MODULE))
    assert key(replace(rules, schema=Schema(source=MODULE))) != key(rules)


def test_results_of_the_first_release_are_found_unless_the_user_changed_the_language():
    python = language_named("python", built_in_languages())
    assert (
        key(program=keys.as_first_released(replace(PROGRAM, language=python)))
        == "55a05d66b110de32c1b6c0bf57e55814002fd361"
    )
    assert keys.as_first_released(replace(PROGRAM, language=replace(python, run=("pypy3",)))) is None

"""A few samples' schema keeps to all that they show, and is widened one named step at a time."""

from dataclasses import replace

import pytest
from schema.inference.learning import first_number, learned

from judge import Rng
from judge.core.input import Basis
from judge.core.schema import Origin
from judge.schema.parts.beyond import steps_beyond, steps_needed, with_steps
from judge.schema.parts.editing import between, bounds_of, with_bounds
from judge.schema.problem_module import load_schema
from judge.schema.sampling.strategy import CaseRequest

ARRAYS = ["4\n7 2 3 12\n", "3\n5 5 2\n", "5\n10 20 25 4 9\n"]
PAIRS = ["11009 11332\n", "31415 92653\n", "20000 25000\n"]
VERDICTS = ["2\n1 WA\n2 AC\n", "1\n1 AC\n"]
SORTED = ["3\n2 5 9\n", "2\n4 7\n"]
LINKS = ["atcoder_ab\n", "atcoder_zqx\n"]
OTHERS = [
    ["3 2\n1 2 5\n2 3 7\n", "4 4\n1 2 1\n3 2 9\n3 4 2\n1 4 4\n"],
    ["2 3\n.#.\n##.\n", "3 2\n..\n#.\n.#\n"],
    ["hello big world\n", "one more line of text here\n"],
    ["5 2\n4 1 1 3 9\n2 4\n1 3\n", "3 3\n8 8 2\n1 2\n2 3\n1 3\n"],
    ["3\n-1.5 2\n2.25 4\n0.5 8\n"],
]


def inputs(schema, count=150):
    with load_schema(schema).sampling() as sampler:
        return [sampler.file(schema.framing, Rng(seed), CaseRequest(seed % 9)).text for seed in range(count)]


def tokens(texts):
    return [text.split() for text in inputs(learned(texts).schema)]


def test_inputs_keep_to_the_samples_lower_bounds_and_orders():
    assert all(11009 <= int(a) < int(b) for a, b in tokens(PAIRS))
    assert {each[0] for each in tokens(ARRAYS)} == {"3", "4", "5"}
    assert all(each[1:] == sorted(each[1:], key=int) for each in tokens(SORTED))


def test_inputs_keep_to_the_samples_words():
    assert {word for each in tokens(VERDICTS) for word in each if word.isalpha()} == {"AC", "WA"}
    assert {word for [word] in tokens(["Sunny\n", "Rainy\n"])} == {"Sunny", "Rainy"}
    assert {each[1] for each in tokens(["3 to 5\n", "1 to 9\n"])} == {"to"}
    words = {word for [word] in tokens(LINKS)}
    assert len(words) > 20
    assert all(word.startswith("atcoder_") for word in words)


@pytest.mark.parametrize(
    ("samples", "text", "steps"),
    [
        (ARRAYS, "3\n2 25 2\n", ()),
        (ARRAYS, "1\n7\n", ("n may be 1",)),
        (ARRAYS, "2\n7 3\n", ("n may be smaller",)),
        (ARRAYS, "3\n7 900 2\n", ("a may be larger",)),
        (ARRAYS, "3\n7 1000000000 2\n", ("a may be much larger",)),
        (ARRAYS, "1\n-4\n", ("n may be 1", "a may be negative")),
        (ARRAYS, "3\n1 2\n", None),
        (PAIRS, "20000 20000\n", ("b may equal a",)),
        (PAIRS, "30000 20000\n", ("b may be less than a",)),
        (SORTED, "3\n9 2 5\n", ("a need not be sorted",)),
        (VERDICTS, "1\n1 AA\n", ("s may be another word",)),
        (LINKS, "zatcoder_a\n", ("s may begin in another way",)),
        (OTHERS[2], "hello big wor😀d\n", ("text may go beyond ASCII",)),
    ],
)
def test_an_input_needs_the_fewest_steps(samples, text, steps):
    schema = learned(samples).schema
    assert steps_needed(schema, text) == steps
    if steps:
        wider = with_steps(schema, steps)
        assert wider.basis is Basis.BEYOND_SAMPLES
        assert load_schema(wider).split(text, wider.framing)


@pytest.mark.parametrize("samples", [ARRAYS, PAIRS, VERDICTS, SORTED, LINKS, *OTHERS])
def test_each_step_keeps_all_that_was_legal_before(samples):
    schema = learned(samples).schema
    known, series = [*samples, *inputs(schema, 9)], steps_beyond(schema)
    assert series
    for _, wider in series:
        assert wider.basis is Basis.BEYOND_SAMPLES
        known += inputs(wider, 9)
        assert all(load_schema(wider).split(text, wider.framing) for text in known)


def test_steps_go_larger_then_smaller_then_negative():
    schema = learned(["2\n2\n5 3\n3\n9 2 4\n"], cases=first_number).schema
    steps = [step for step, _ in steps_beyond(schema)]
    order = ["n may be larger", "there may be more cases", "n may be 1", "a may be 0", "a may be negative"]
    assert [step for step in steps if step in order] == order


@pytest.mark.parametrize("basis", [Basis.STATEMENT, Basis.WRITTEN])
def test_a_stated_bound_is_never_widened(basis):
    stated = between(3, 50, Origin(basis, "3 <= n <= 50", is_weak=True))
    schema = replace(with_bounds(learned(ARRAYS).schema, "n", stated), basis=Basis.STATEMENT)
    series = steps_beyond(schema)
    assert {step.split()[0] for step, _ in series} == {"a"}
    assert bounds_of(series[-1].schema)["n"] == stated


def test_a_generator_s_least_values_are_no_bounds():
    assert steps_needed(learned(ARRAYS, generated=True).schema, "1\n7\n") == ()

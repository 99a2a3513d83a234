import random
from pathlib import Path

import pytest
import yaml

from judge.core.errors import UsageError
from judge.core.input import Basis
from judge.core.rng import Rng
from judge.core.schema import FramingStyle
from judge.core.statement import Sample, Statement
from judge.schema.inference.examples import Example
from judge.schema.parts.editing import bounds_of
from judge.schema.parts.printing import printed
from judge.schema.parts.refusing import first_refused
from judge.schema.parts.wording import rules_of
from judge.schema.problem_module import load_schema
from judge.schema.sampling.generator import CaseRequest
from judge.schema.statements.reading import schema_of
from judge.schema.statements.stated_bounds import with_stated_bounds

STATEMENTS = yaml.safe_load(Path(__file__).with_name("statements.yaml").read_text(encoding="utf-8"))
ARRAY = "The first line contains n (1 ≤ n ≤ 100). The second line contains n integers a_1, ..., a_n"


def lines(text):
    return str(text).replace(" / ", "\n") + "\n"


def read(section, *samples, **others):
    examples = [Example(f"{number}.in", lines(each).encode()) for number, each in enumerate(samples, 1)]
    return schema_of(Statement("statement.txt", input=section, **others), examples)


def accepts(schema, text):
    return first_refused(schema, {"input": lines(text)}) is None


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_statement_gives_its_legal_inputs_and_no_others(name):
    posed = STATEMENTS[name]
    sections = {key: posed[key] for key in ("legend", "constraints", "notes") if key in posed}
    found = read(posed["input"], *posed["samples"], **sections)
    assert (found.unbounded, found.unread, found.refuted) == ((), (), ())
    assert [each for each in posed["samples"] + posed["legal"] if not accepts(found.schema, each)] == []
    assert [each for each in posed["illegal"] if accepts(found.schema, each)] == []
    made = load_schema(found.schema).sample(found.schema.framing, Rng(1), CaseRequest(size=6))
    assert first_refused(found.schema, {"made": made.text}) is None
    compile(printed(found.schema), "read", "exec")


def test_each_bound_shows_its_words():
    origins = rules_of(read(f"{ARRAY} (0 ≤ a_i ≤ 9). All a_i are distinct.", "2 / 1 2").schema)
    assert origins["n is from 1 to 100"].words == "1 <= n <= 100"
    assert origins["the values of a are distinct"].words == "All a_i are distinct."
    assert {each.basis for each in origins.values()} == {Basis.STATEMENT}


def test_a_rule_that_an_example_refutes_is_dropped_and_named():
    found = read(f"{ARRAY} (1 ≤ a_i ≤ 9).", "2 / 1 2", "2 / 0 2")
    assert found.refuted == ("test 2.in breaks the rule that 1 <= a, read from: 1 <= a_i <= 9",)
    assert accepts(found.schema, "1 / 9") and not accepts(found.schema, "1 / -1")


def test_a_large_test_refutes_a_rule_too():
    large = "3000 / " + " ".join(["7"] * 3000)
    found = read(f"{ARRAY} (1 ≤ a_i ≤ 9).", "2 / 1 2", large)
    assert "n <= 100" in found.refuted[0] and accepts(found.schema, large)


def test_a_guarantee_that_is_not_understood_is_listed():
    promise = "It is guaranteed that all the numbers except one are the same."
    assert read(f"{ARRAY} (1 ≤ a_i ≤ 9). {promise}", "3 / 1 2 1").unread == (promise,)


def test_a_guarantee_that_is_half_understood_is_listed():
    promise = "It is guaranteed that all a_i are distinct and their sum is a square."
    found = read(f"{ARRAY} (1 ≤ a_i ≤ 9). {promise}", "2 / 1 3")
    assert found.unread == (promise,) and not accepts(found.schema, "2 / 2 2")


@pytest.mark.parametrize(
    "sentence",
    [
        "The first of them is not zero.",
        "The boxes are listed from left to right.",
        "Each number from 1 to n appears exactly twice.",
        "The a_i are distinct, and the largest of them is a square.",
    ],
)
def test_a_restriction_is_listed_though_nothing_calls_it_a_guarantee(sentence):
    assert read(f"{ARRAY} (1 ≤ a_i ≤ 9). {sentence}", "2 / 1 4").unread == (sentence,)


@pytest.mark.parametrize(
    ("sentence", "is_listed"),
    [
        ("It is guaranteed that the boxes can be split into two equal heaps.", True),
        ("You may assume that the boxes form a palindrome, with possibly one mistake.", True),
        ("It is not guaranteed that the boxes can be split into two equal heaps.", False),
        ("Two boxes can be of one weight.", False),
    ],
)
def test_a_word_of_permission_does_not_cancel_the_guarantee_around_it(sentence, is_listed):
    assert read(f"{ARRAY} (1 ≤ a_i ≤ 9). {sentence}", "2 / 4 4").unread == (sentence,) * is_listed


@pytest.mark.parametrize(
    "sentence",
    [
        "The boxes do not overlap, but they may touch.",
        "The first of them is not zero, although the others may be.",
        "The boxes are listed by colour and may be empty.",
    ],
)
def test_a_permission_does_not_cancel_the_restriction_before_it(sentence):
    assert read(f"{ARRAY} (1 ≤ a_i ≤ 9). {sentence}", "2 / 4 1").unread == (sentence,)


@pytest.mark.parametrize(
    ("words", "least", "most"),
    [
        ("between one and twenty-five", 1, 25),
        ("between thirty one and ninety", 31, 90),
        ("positive and at most one hundred and fifty", 1, 150),
        ("between one hundred and two hundred", 100, 200),
        ("positive and at most two thousand five hundred", 1, 2500),
        ("positive and at most one hundred fifty thousand", 1, 150_000),
        ("positive and at most 2.5 million", 1, 2_500_000),
    ],
)
def test_a_number_of_several_words_is_read_whole(words, least, most):
    schema = read(f"{ARRAY}. Each a_i is {words}.", f"1 / {least + 1}").schema
    tried = (least - 1, least, most, most + 1)
    assert [accepts(schema, f"1 / {each}") for each in tried] == [False, True, True, False]


def test_a_rule_on_three_intervals_is_not_taken_for_one_on_two():
    lines = "The first line contains n (1 ≤ n ≤ 9). Each of the next n lines has l and r (1 ≤ l < r ≤ 99)."
    found = read(f"{lines} No three intervals overlap.", "2 / 1 3 / 5 8")
    assert found.unread == ("No three intervals overlap.",) and accepts(found.schema, "2 / 1 6 / 5 8")


def test_a_guarantee_in_the_output_section_is_listed():
    promise = "It is guaranteed that the answer exists."
    assert read(f"{ARRAY} (1 ≤ a_i ≤ 9).", "1 / 1", output=f"Print it. {promise}").unread == (promise,)


def test_an_exercise_is_read_from_the_sentences_that_tell_of_reading():
    legend = "Ex07 - Bars\nRead a positive integer `n < MAX`, where `MAX=100`. " + "Draw it as a bar. " * 20
    found = read("", "3", legend=legend, title="Ex07 - Bars")
    assert accepts(found.schema, 1) and accepts(found.schema, 99) and not accepts(found.schema, 100)


def test_a_value_with_no_stated_bound_keeps_to_the_examples():
    found = read(f"{ARRAY}.", "3 / 50 70 60")
    assert found.unbounded == ("a",)
    assert bounds_of(found.schema)["a"].high[0].origin.basis is Basis.SAMPLES
    assert accepts(found.schema, "1 / 70") and not accepts(found.schema, "1 / 71")


def test_the_answers_bound_is_no_bound_on_the_input():
    found = read(f"{ARRAY}. It is guaranteed that the answer does not exceed 10^18.", "3 / 50 70 60")
    assert found.unbounded == ("a",)


def test_cases_are_told_from_rows():
    rows = "Each of the next t lines contains two integers a and b (1 ≤ a, b ≤ 9)."
    cases = read(f"The first line contains t (1 ≤ t ≤ 9), the number of test cases. {rows}", "2 / 1 2 / 3 4")
    pairs = read(f"The first line contains t (1 ≤ t ≤ 9), the number of pairs. {rows}", "2 / 1 2 / 3 4")
    assert (cases.schema.framing.style, pairs.schema.framing.style) == (
        FramingStyle.COUNT,
        FramingStyle.SINGLE,
    )


def test_a_statements_own_samples_are_used_where_no_examples_are_given():
    statement = Statement("a.txt", input=f"{ARRAY} (1 ≤ a_i ≤ 9).", samples=(Sample("1\r\n5\r\n", "5"),))
    assert accepts(schema_of(statement, []).schema, "2 / 9 9")


def test_a_plain_statement_needs_no_sample():
    assert accepts(read(f"{ARRAY} (1 ≤ a_i ≤ 9).").schema, "2 / 9 9")


def test_a_short_note_stands_for_the_input_section():
    found = read("", "59", legend="Turn a time t (|t| <= 10^10) into its day.")
    assert accepts(found.schema, -(10**10)) and not accepts(found.schema, 10**10 + 1)


def test_without_a_description_of_the_input_the_layout_is_inferred():
    found = read("", "2 / 1 2", "3 / 4 5 6")
    assert found.schema.basis is Basis.SAMPLES and "inferred" in found.notes[0]


def test_an_inferred_layout_takes_the_names_and_bounds_of_its_first_line():
    rounds = " / ".join(["2 / 1 / 5 / 2 / 6 / 7", "1 / 3 / 1 / 2 / 3"] * 6)
    found = read(
        "The first line contains q (1 ≤ q ≤ 500). The rest is as above.", f"12 / {rounds}", "1 / 1 / 1 / 4"
    )
    assert found.schema.basis is Basis.STATEMENT and accepts(found.schema, f"12 / {rounds}")


def test_a_statements_text_never_becomes_code():
    attack = '__import__("os").system("true")'
    found = read(
        f'The only line contains a string s (1 ≤ |s| ≤ {attack}), one of `"+{attack}` or `ab`.', "ab"
    )
    calls = []
    names = {"__builtins__": {}}
    exec(printed(found.schema), names)
    names["read"](type("Reader", (), {"__getattr__": lambda _, name: lambda *a, **k: calls.append(name)})())
    assert len(calls) == 1


@pytest.mark.parametrize(
    "bound", ["10^{10^6}", "10^{10^{10^{10}}}", "9^9^9^9", "(" * 300 + "1" + ")" * 300, "1/0"]
)
def test_a_monstrous_bound_hangs_nothing(bound):
    assert accepts(read(f"The only line contains n ($1 <= n <= {bound}$).", "5").schema, "5")


def test_any_jumble_of_a_statement_still_fits_its_samples():
    rng = random.Random(1)
    for posed in rng.sample(list(STATEMENTS.values()), 20):
        words = (posed["input"] + " " + posed.get("constraints", "")).split(" ")
        for _ in range(3):
            words.insert(rng.randrange(len(words)), words.pop(rng.randrange(len(words))))
        found = read(" ".join(words), *posed["samples"])
        assert not found or all(accepts(found.schema, each) for each in posed["samples"])


@pytest.mark.parametrize(
    ("bounds", "legal", "illegal"),
    [
        ("n <= 2, 1 <= a <= 1e9", "2 / 1 1000000000", "3 / 1 1 1"),
        ("-5 <= a_i <= n", "2 / -5 2", "2 / 1 3"),
        ("n = 3", "3 / 5 5 5", "2 / 5 5"),
        ("sum(a) <= 12", "2 / 6 6", "2 / 6 7"),
        ("a_i < a_{i+1}", "2 / 5 6", "2 / 5 5"),
        ("n != 2", "1 / 5", "2 / 5 5"),
        ("a >= 100", "1 / 100", "1 / 7"),
    ],
)
def test_stated_bounds_replace_what_was_read(bounds, legal, illegal):
    schema = with_stated_bounds(read(f"{ARRAY}.", "3 / 5 7 6").schema, bounds)
    assert accepts(schema, legal) and not accepts(schema, illegal)


def test_stated_bounds_reach_the_number_of_cases():
    found = read(
        "The first line contains t (1 ≤ t ≤ 9), the number of tests. Each test is a line with n.", "1 / 5"
    )
    assert with_stated_bounds(found.schema, "cases <= 50").framing.max_cases == 50


@pytest.mark.parametrize(
    ("bounds", "cause"),
    [("m <= 5", "'m'"), ("n <= ", "not understood"), ("n", "not understood"), ("9 <= n <= 2", "no value")],
)
def test_bad_bounds_are_refused_with_their_cause(bounds, cause):
    with pytest.raises(UsageError, match=cause):
        with_stated_bounds(read(f"{ARRAY}.", "3 / 5 7 6").schema, bounds)

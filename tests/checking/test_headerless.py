"""Naming the wrong case of an answer that has no headers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.checking.built_in import check
from judge.checking.function import check_by_function
from judge.checking.headerless import InputCases, with_cases_named
from judge.checking.streams import Span
from judge.core.comparison import Comparison
from judge.core.errors import ProblemError
from judge.core.spool import Spool


def spool(parts):
    return Spool("".join(f"{part}\n" for part in parts).encode())


def measure(parts):
    return lambda first, end: sum(len(part.split("\n")) for part in parts[first:end])


def named(answers, outputs, inputs=None, **programs):
    answer, output = spool(answers), spool(outputs)
    cases = InputCases(inputs or ["x\n"] * len(answers), **programs)
    finding = check(answer, output, Comparison(), None)
    return with_cases_named(finding, Span.whole(answer), Span.whole(output), Comparison(), cases)


def wrong(finding):
    return [(each.case, each.expected, each.got) for each in finding.failures] if finding.cases else None


@pytest.mark.parametrize(
    ("answers", "inputs", "mistake"),
    [
        (["1", "2", "3", "4"], None, "9"),
        (["1", "", "3", "4"], None, "9"),
        (["1\n1 2", "2\n3 4", "3\n5 6", "4\n7 8"], None, "3\n5 7"),
        (["YES\n1 2", "NO", "YES\n2 1", "NO", "NO"], None, "NO"),
        (["-1", "2\n1 2", "-1", "3\n1 2 3", "-1"], None, "1\n7"),
        (["2\na b\nc d", "0", "1\ne f", "3\na a\nb b\nc c"], None, "2\ne f\ng h"),
        (["YES\n1\na b", "NO", "YES\n2\na b\nc d", "YES\n0"], None, "NO"),
        (["a\nb\n", "c\n", "d\ne\nf\n", "g\n"], None, "d\nx\n"),
        (["##\n..", "#", "...\n###\n...", "."], ["2\n", "1\n", "3\n", "1\n"], "...\n#.#\n..."),
        (["7", "8\n9", "5\n6\n4", "3"], [f"9 {q + 1}\n+ 1\n" + "? 1\n" * q for q in (1, 2, 3, 1)], "5\n0\n4"),
    ],
)
def test_the_shape_of_the_answers_tells_where_each_ends(answers, inputs, mistake):
    finding = named(answers, [*answers[:2], mistake, *answers[3:]], inputs)
    assert wrong(finding) == [(3, answers[2].strip(), mistake.strip())]
    assert (finding.cases, finding.wrong_cases) == (len(answers), 1)


def test_cases_after_one_of_another_length_are_not_blamed():
    finding = named(["YES\n1 2", "NO", "NO", "YES\n3", "NO"], ["NO", "NO", "YES\n1", "YES\n3", "NO"])
    assert [each.case for each in finding.failures] == [1, 3]


def test_an_output_that_ends_early_names_the_first_case_that_it_lacks():
    (failure,) = named(["1", "2", "3"], ["1"]).failures
    assert (failure.case, failure.message) == (2, "line 2, token 1: expected 2, got nothing")


SHAPELESS = ["a1\na2\na3", "b1", "c1\nc2\nc3\nc4\nc5", "d1\nd2"]
SLIP = [*SHAPELESS[:2], "c1\nc2\nx9\nc4\nc5", SHAPELESS[3]]


def test_answers_of_no_shape_name_no_case_unless_a_program_shows_where_they_end():
    unnamed = named(SHAPELESS, SLIP)
    assert unnamed.cases is None and unnamed.failures[0].message.startswith("line 7, token 1")
    assert named(SHAPELESS, SLIP, reference=measure(SHAPELESS)).failures[0].case == 3
    assert named(SHAPELESS, SLIP, candidate=measure(SLIP)).failures[0].case == 3


@given(st.lists(st.integers(1, 5), min_size=2, max_size=8), st.data())
def test_a_shape_that_fits_by_chance_never_blames_another_case(lengths, data):
    words = st.sampled_from(["0", "1", "2", "NO", "-1", "4 5"])
    answers = ["\n".join(data.draw(st.lists(words, min_size=n, max_size=n))) for n in lengths]
    index = data.draw(st.integers(0, len(lengths) - 1))
    outputs = [*answers[:index], answers[index] + "7", *answers[index + 1 :]]
    for program in ({"reference": measure(answers)}, {"candidate": measure(outputs)}):
        finding = named(answers, outputs, **program)
        assert (finding.cases, finding.failures[0].case) == (len(lengths), index + 1)


def by_function(function, answers, outputs, **programs):
    inputs = InputCases(["x\n"] * len(answers), **programs)
    return check_by_function(function, "", answers, spool(answers), spool(outputs), None, inputs)


def same_first_line(case, expected, got):
    assert case == expected, "it was handed another case's answer"
    return expected.split("\n")[0] == got.split("\n")[0] or "another first line"


def test_check_gets_each_cases_own_answer():
    answers = ["YES\n1 2", "NO", "YES\n2 1"]
    assert by_function(same_first_line, answers, ["YES\n2 1", "NO", "YES\n1 2"]).verdict == "AC"
    finding = by_function(same_first_line, answers, ["YES\n2 1", "YES\n1", "YES\n1 2"])
    assert wrong(finding) == [(2, "NO", "YES\n1")]


def test_a_right_output_may_have_other_lengths_than_the_answer():
    other = ["a1", "b1\nb2\nb3", "c1\nc2", "d1"]
    programs = {"reference": measure(SHAPELESS), "candidate": measure(other)}
    assert by_function(same_first_line, SHAPELESS, other, **programs).verdict == "AC"


def test_answers_that_cannot_be_told_apart_are_the_problems_fault():
    with pytest.raises(ProblemError, match="where each case's answer ends"):
        by_function(same_first_line, SHAPELESS, SHAPELESS)


@pytest.mark.parametrize("outputs", [[], ["1"], ["1", "2", "3"]])
def test_too_few_or_too_many_lines_do_not_pass(outputs):
    assert by_function(lambda *texts: True, ["1", "2"], outputs).verdict == "WA"

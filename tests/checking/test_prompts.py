"""Which text is a prompt. In these outputs, | marks a read."""

from itertools import accumulate

import pytest

from judge.checking.prompts import without_prompts, without_recorded_prompts


def readings(marked, answer="", varying=("even", "odd", "You entered 5", "Invalid", "YES", "Sum"), **options):
    """Text that holds one of `varying` depends on the input."""
    parts = marked.split("|")
    output, reads = "".join(parts), list(accumulate(map(len, parts[:-1])))

    def is_constant(words):
        return not any(each in words for each in varying)

    return without_prompts(output, reads, answer, is_constant, **options) or [output]


@pytest.mark.parametrize(
    ("marked", "kept"),
    [
        ("Enter a: |Enter b: |3\n", "3\n"),
        ("Welcome!\n=======\nEnter two numbers\n|3\n", "3\n"),
        ("First number\n|Second number\n|3\n", "3\n"),
        ("a=|b=|\n3\n", "3\n"),
        ("Two numbers\n|Now the other one\n|3\n", "3\n"),
        ("Name: |1. Add\n2. Quit\nChoice: |7\n1. Add\n2. Quit\nChoice: |", "7\n"),
        ("Number 1\n|4\nNumber 2\n|6\n", "4\n6\n"),
        ("n? |2\nGo on\n|4\nGo on\n|", "2\nGo on\n4\nGo on\n"),
        ("|Input is even\n|Input is odd\n", "Input is even\nInput is odd\n"),
        ("请输入第一个数|请输入第二个数|3", "3"),
        ("> |1\n> |2\n> |", "1\n2\n"),
        ("n? |Enter x: |1\n\nEnter x: |2\n", "1\n2\n"),
        ("1. Add\n2. Quit\nChoice: |7\n1. Add\n2. Quit\nChoice: |Bye\n", "7\nBye\n"),
        ("Number: |Sum: 3Number: |Sum: 4", "Sum: 3Sum: 4"),
        ("|Sum is 3. Again? |", "Sum is 3."),
        ("|3\nPress any key to continue . . . ", "3\n"),
        # Answers between two reads:
        ("|1\n|2\n|3\n", "1\n2\n3\n"),
        ("|1 |2 |3", "1 2 3"),
        ("Enter n:\n|even\n|odd\n|", "even\nodd\n"),
        ("Enter a number: |The number is even\n|You entered 5\n|", "The number is even\nYou entered 5\n"),
        ("x: |Invalid input\n|YES |NO", "Invalid input\nYES NO"),
        ("3\n|3\n|4\n", "3\n4\n"),
    ],
)
def test_what_is_kept(marked, kept):
    assert readings(marked)[0].rstrip(" ") == kept


@pytest.mark.parametrize(
    "marked", ["3|", "3\n|", "Enter 3 numbers: |", "|Is it 3? |", "Try 3:\n|4\n", "3\n|done\n"]
)
def test_the_right_answer_in_a_prompt_is_not_kept(marked):
    assert not any("3" in text for text in readings(marked, answer="3\n"))


def test_a_prompt_that_is_the_whole_answer_is_no_heading():
    assert readings("Sum: 3\n|bye\n", answer="Sum: 3\n") == ["bye\n"]


def test_a_header_or_heading_before_a_read_is_kept_only_if_the_answer_has_it():
    answer = "Sums\nCase 1: 3\nCase 2: 4\n"
    assert answer in readings("Sums\nHow many? |Case 1: |3\nCase 2: |4\n", answer)
    assert readings("Sums\n|Case 1: |3\n", "3\n") == ["3\n"]


def test_a_result_that_runs_into_a_new_prompt_is_kept():
    assert "3 4" in readings("|3 Another: |4", "3 4")


@pytest.mark.parametrize(
    ("output", "kept"),
    [
        ("First: Second: 5\n", "5\n"),
        ("Enter a\nEnter b\n5\n", "5\n"),
        ("n? x: 12:30\nx: 4\nBye\n", "12:30\n4\nBye\n"),
        ("x: odd: 5\n", "odd: 5\n"),
    ],
)
def test_behind_a_buffer_fixed_text_before_a_result_is_a_prompt(output, kept):
    assert readings("|" + output, may_buffer=True)[0] == kept
    assert readings("|" + output) == [output]


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("Enter a: Enter b: Sum: 3\n", "Sum: 3\n"),
        ("Please type a number:\n9\n", "9\n"),
        ("Type of triangle: right\nInput: 5\nEnter room 3\n", None),
    ],
)
def test_prompts_that_were_recorded_in_an_answer(answer, kept):
    assert without_recorded_prompts(answer) == (kept or answer)


def test_blank_lines_between_answers_can_stay():
    assert "1\n\n2\n" in readings("x: |1\n\nx: |2\n")


def test_an_answer_that_was_made_with_the_same_prompts_still_matches():
    assert "a? b? 3\n" in readings("a? |b? |3\n", answer="a? b? 3\n")


@pytest.mark.parametrize("line", ["1 " * 200_000 + "x", "1. a" * 100_000, " " * 400_000 + "x"], ids=len)
def test_a_long_line_between_reads_is_an_answer(line):
    assert readings(f"|{line}|") == [line]

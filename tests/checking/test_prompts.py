"""Which text is a prompt. In these outputs, | marks a read."""

from itertools import accumulate

import pytest

from judge.checking.prompts import Read, without_prompts


def readings(marked, answer=""):
    parts = marked.encode().split(b"|")
    places = accumulate(map(len, parts[:-1]))
    reads = [Read(place, is_opening=index == 0) for index, place in enumerate(places)]
    return [text.decode() for text in without_prompts(b"".join(parts), reads, answer.encode())]


@pytest.mark.parametrize(
    ("marked", "kept"),
    [
        ("Enter a: |Enter b: |3\n", "3\n"),
        ("Welcome!\n=======\nEnter two numbers\n|3\n", "3\n"),
        ("First number\n|Second number\n|3\n", "3\n"),
        ("a=|b=|\n3\n", "3\n"),
        ("|Now type the other one\n|3\n", "3\n"),
        ("请输入第一个数|请输入第二个数|3", "3"),
        ("> |1\n> |2\n> |", "1\n2\n"),
        ("n? |Enter x: |1\n\nEnter x: |2\n", "1\n2\n"),
        ("1. Add\n2. Quit\nChoice: |7\n1. Add\n2. Quit\nChoice: |Bye\n", "7\nBye\n"),
        ("Number: |Sum: 3Number: |Sum: 4", "Sum: 3Sum: 4"),
        ("|3 Enter another: |4", "3 4"),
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


def test_blank_lines_between_answers_can_stay():
    assert "1\n\n2\n" in readings("x: |1\n\nx: |2\n")


def test_an_answer_that_was_made_with_the_same_prompts_still_matches():
    assert "a? b? 3\n" in readings("a? |b? |3\n", answer="a? b? 3\n")


@pytest.mark.parametrize("line", ["1 " * 200_000 + "x", "1. a" * 100_000, " " * 400_000 + "x"], ids=len)
def test_a_long_line_between_reads_is_an_answer(line):
    assert readings(f"|{line}|") == [line]

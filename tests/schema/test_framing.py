"""Where cases begin and end, and how a Python file says so."""

import pytest

from judge import InvalidInputError, UsageError
from judge.core.program import ModuleSource
from judge.core.schema import UNSTATED_MAX_CASES, Framing, FramingStyle
from judge.schema import framing
from judge.schema.reading.stated_framing import stated_framing

COUNT, EOF = Framing(FramingStyle.COUNT, 1, 9), Framing(FramingStyle.EOF, 1, 9)


def stated(text):
    return stated_framing(ModuleSource("here", "f.py", (("f.py", text.encode()),)))


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("MAX_CASES = 5\ndef read(r): ...", None),
        ("def read(r:", None),
        ('FRAMING = "single"', Framing()),
        ('\ufeffFRAMING: str = "Count"\r\n', Framing(FramingStyle.COUNT, 1, UNSTATED_MAX_CASES)),
        ('T = 10**4\nFRAMING = "eof"\nMIN_CASES, MAX_CASES = 0, 2 * T', Framing(FramingStyle.EOF, 0, 20_000)),
        (
            'FRAMING = "sentinel"\nSENTINEL = "0 0"\nMAX_CASES = 1e2',
            Framing(FramingStyle.SENTINEL, 1, 100, "0 0"),
        ),
    ],
)
def test_a_file_states_its_framing(text, layout):
    assert stated(text) == layout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('\nFRAMING = "counted"', "f.py:2: .*did you mean 'count'"),
        ("FRAMING = input()", "f.py:1: FRAMING must be a plain string"),
        ('FRAMING = "sentinel"', "needs the line that ends the input"),
        ('FRAMING = "eof"\nMIN_CASES = 5\nMAX_CASES = 4', "f.py:3: .*at least 5"),
        ('FRAMING = "eof"\nMAX_CASES = 9**9**9', "f.py:2: .*whole number"),
        ('FRAMING = "eof"\nMAX_CASES = MAX_CASES', "f.py:2: .*whole number"),
    ],
)
def test_a_framing_that_makes_no_sense_is_refused_with_its_line(text, words):
    with pytest.raises(UsageError, match=words):
        stated(text)


def dictionary(r):
    size = r.integer("words", 1, 5, newline=False)
    r.cases()
    return [r.word("word", (1, 5)) for _ in range(size)]


@pytest.mark.parametrize(
    ("text", "layout", "preamble", "alone"),
    [
        ("2 2\nab\ncd\n2\n1\n", COUNT, dictionary, "2 1\nab\ncd\n1\n"),
        ("ab cd\n2\n2\n1\n", COUNT, lambda r: r.line("words", (1, 9)).split(), "ab cd\n1\n1\n"),
        ("ab cd\n2\n1\n", EOF, lambda r: r.line("words", (1, 9)).split(), "ab cd\n1\n"),
    ],
)
def test_a_preamble_stands_before_any_of_its_cases(text, layout, preamble, alone):
    cases = framing.split(text, layout, lambda r: r.shared[r.integer("k", 1, 2) - 1], preamble)
    assert [case.value for case in cases] == ["cd", "ab"] and cases[1].line == text.count("\n")
    assert framing.join(cases, layout) == text and framing.join(cases[1:], layout) == alone


def listed(until):
    return lambda r: [
        r.integer("x", 0, 9, newline=until != "\n") for _ in r.repeat("row", (0, 3), until=until)
    ]


@pytest.mark.parametrize(
    ("until", "text", "empty"), [("0", "4\n5\n0\n", "0\n"), ("", "4\n5\n", ""), ("\n", "4 5\n", "\n")]
)
def test_a_list_needs_no_count(until, text, empty):
    assert framing.parse_case(text, listed(until))[:2] == (text, [4, 5])
    assert framing.parse_case(empty, listed(until))[:2] == (empty, [])
    with pytest.raises(InvalidInputError, match="row comes 4 times"):
        framing.parse_case(text.replace("4", text[:2] * 2 + "4"), listed(until))


def test_a_fault_in_a_row_is_placed_on_its_own_line():
    with pytest.raises(InvalidInputError, match="case 1, line 5: row 2 of t repeats the edge of row 1"):
        framing.split("1\n4\n1 2\n\n2 1\n3 4\n", COUNT, lambda r: r.tree("t", r.integer("n", 1, 9)))


def test_rows_may_mix_columns_tags_and_free_text():
    def read(r):
        rows = []
        for _ in r.repeat("row", 3):
            tag = r.choice("tag", [1, 2, "end"])
            if tag == 1:
                rows.append((r.integer("big", 0, 10**40, newline=False), r.real("x", 0, 9, loose=True)))
            elif tag == 2:
                rows.append(r.line("note", (0, 20)))
        r.blank()
        return rows

    text = f"1 {10**40} .5\nend\n2 two  words\n\n"
    assert framing.parse_case(text, read)[:2] == (text, [(10**40, 0.5), "two  words"])

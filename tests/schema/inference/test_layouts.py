"""Layouts: learned from samples alone, they must read a larger input."""

import pytest
from schema.inference.learning import examples, first_number, is_laid_out_like, learned

from judge.core.schema import FramingStyle
from judge.schema.inference.examples import Example
from judge.schema.inference.learn import infer
from judge.schema.inference.splitting import split_cases

# Lines are separated by |. The last input is the hidden one.
LAYOUTS = {
    "array": ["3|1 2 3", "5|1 2 3 4 5"],
    "n - 1 lines": ["4|1 2|2 3|2 4", "2|1 2"],
    "2n values": ["2|1 2 3 4", "3|1 2 3 4 5 6", "1|5 6"],
    "n * m lines": ["2 3|a|b|c|d|e|f", "1 2|a|b", "2 2|a|b|c|d"],
    "edges as many as vertices": ["3 3|1 2|2 3|1 3", "4 2|1 2|3 4"],
    "grid": ["2 3|..#|#..", "3 1|.|#|."],
    "matrix": ["2 4|1 2 3 4|5 6 7 8", "3 2|1 2|3 4|5 6"],
    "triangle": ["3|1|2 3|4 5 6", "4|1|2 3|4 5 6|7 8 9 0"],
    "a string's length": ["abc|1|2|3", "de|4|5", "f|6"],
    "own counts": ["2|3 7 8 9|1 5", "1|4 1 2 3 4"],
    "pairs on a line": ["2 O 5 B 7", "3 O 1 O 2 B 3", "1 B 4"],
    "tags": ["4|add 1 2|pop|add 3 4|ask 1", "2|ask 5|add 6 7"],
    "two lists": ["2 3|ab|cd|1 2|3 4|5 6", "1 1|ef|7 8"],
    "nested loops": ["2|2|1 1|2 2|1|3 3", "1|3|1 1|2 2|3 3"],
    "one case of a count": ["1|3|1 2 3", "2|1|5|2|6 7"],
    "sentinel": ["2|1 2|3|4 5 6|0", "1|7|0"],
    "a list to a sentinel in each case": ["3|5 6|7 8|0 0|1 2|0 0|4 4|0 0", "1|1 1|2 2|3 3|0 0"],
    "blank lines between cases": ["2||2|1 2||3|1 2 3", "1||1|5"],
    "free text": ["2|to be or not|that is it", "1|whether it is nobler in the mind"],
    "digits in a grid": ["2 3|101|110", "1 4|0010"],
    "words from a few, along a line": ["5|up down up up down", "4|down down up up", "1|up"],
    "an empty array": ["2|3 4|1|9", "3|3 4 5|2|8 9", "0||0|"],
}


def texts_of(lines):
    return [each.replace("|", "\n") + "\n" for each in lines]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_learned_from_samples_reads_a_hidden_input(name):
    texts = texts_of(LAYOUTS[name])
    *samples, hidden = examples(texts)
    assert is_laid_out_like(samples, hidden)
    assert not is_laid_out_like(samples, Example("longer", hidden.input + b"1 2 3 4 5 6 7\n"))
    learned(texts)


@pytest.mark.parametrize(
    ("lines", "cases", "style", "starts"),
    [
        ("2|1|5|3|1 2 3", 2, FramingStyle.COUNT, (2, 4)),
        ("1 2|3 4|5 6", 3, FramingStyle.EOF, (1, 2, 3)),
        ("1|ab|2|cd|ef|0", 2, FramingStyle.SENTINEL, (1, 3)),
        ("2||1 1|x||2 1|y|z", 2, FramingStyle.COUNT, (2, 5)),
        ("3 2 4|abc|bca|a?c|??a|b??|???", 4, FramingStyle.COUNT, (4, 5, 6, 7)),
    ],
)
def test_headers_tell_where_cases_begin(lines, cases, style, starts):
    found = learned(texts_of([lines]), cases=lambda _: cases)
    assert found.schema.framing.style is style
    assert found.case_lines == {"1": starts}


def test_without_headers_the_length_of_the_answer_tells_cases_from_a_list():
    texts = texts_of(["3|10 20|30 40|50 60", "2|70 80|90 95"])
    assert learned(texts, answer_lines=first_number).case_lines["1"] == (2, 3, 4)
    assert learned(texts, answer_lines=lambda _: 1).case_lines["1"] == (1,)


def test_an_input_that_does_not_fit_corrects_the_layout():
    squares = [f"{n} {n}\n" + ("." * n + "\n") * n for n in range(1, 12)]
    tall = "2 300\n" + "..\n" * 300
    found = learned([*squares, tall, "400 1\n" + "#" * 400 + "\n"])
    assert 'r.grid("grid", m, n, ".#")' in found.text


def test_one_odd_token_in_a_large_input_changes_its_kind():
    numbers = [str(each) for each in range(3000)]
    numbers[1717] = "2.5"
    assert "r.real(" in learned(["2\n1\n2\n", "3000\n" + "\n".join(numbers) + "\n"]).text


def test_cases_are_given_with_what_they_share():
    text = "2 3\r\nab\r\ncd\r\n1 x\r\n2 y\r\n3 z"
    (split,) = split_cases([Example("a", b"\xef\xbb\xbf" + text.encode(), cases=3)]).values()
    assert (split.case_lines, split.preamble.text) == ((4, 5, 6), "2 3\nab\ncd\n")
    assert [case.text for case in split[::2]] == ["1 x\n", "3 z\n"]


def test_a_large_file_of_cases_is_read_in_pieces(monkeypatch):
    text = "40\n" + "".join(f"{n % 5 + 1}\n" + f"{n + 10} 7\n" * (n % 5 + 1) for n in range(40))
    whole = learned([text], cases=first_number)
    monkeypatch.setattr("judge.schema.inference.gathering._WHOLE_CHARACTERS", 100)
    monkeypatch.setattr("judge.schema.inference.gathering._PIECE_CHARACTERS", 60)
    pieces = learned([text], cases=first_number)
    assert (pieces.schema.framing, pieces.case_lines) == (whole.schema.framing, whole.case_lines)
    assert "49)" in pieces.text


@pytest.mark.parametrize("data", [b"", b"\n\n", b"1\x002\n\xff"])
def test_there_is_no_format_for_what_is_empty_or_not_text(data):
    assert infer([Example("a", data)]) is None
    assert split_cases([Example("a", data)]) == {}


def test_it_gives_up_when_the_budget_is_spent():
    assert infer(examples(["3\n1 2 3\n"]), seconds=-1) is None
    assert split_cases(examples(["3\n1 2 3\n"]), seconds=-1) == {}


def test_a_triangle_is_not_taken_for_cases():
    found = learned(texts_of(["3|1|2 3|4 5 6", "2|7|8 9"]), answer_lines=first_number)
    assert found.schema.framing.style is FramingStyle.SINGLE


def test_a_line_of_spaces_is_free_text_too():
    assert "r.line(" in learned(["2\n  \nto be\n", "3\nor not to\n \nbe\n"]).text


def test_a_file_of_several_cases_is_heard_though_the_small_ones_have_one(monkeypatch):
    monkeypatch.setattr("judge.schema.inference.fitting._SMALL_BYTES", 20)
    texts = texts_of(["1|a|b|c|d|e", "3|a|b|c|d|e|f|g|h|i|j|k|l|m|n|o"])
    assert split_cases(examples(texts, cases=first_number))["2"].case_lines == (2, 7, 12)


def test_the_number_of_cases_sizes_nothing_within_one():
    sample, hidden = examples(texts_of(["2|3|1 2 3|4 5 6|1|7|8", "1|2|1 2|3 4"]), cases=first_number)
    assert is_laid_out_like([sample], hidden)

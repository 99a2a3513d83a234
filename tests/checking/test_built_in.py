from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.checking import streams
from judge.checking.built_in import check, count_cases
from judge.checking.numbers import with_wording
from judge.core import problem
from judge.core.comparison import Comparison
from judge.core.rules import Checker, Rules
from judge.core.spool import CHUNK, Spool

ANSWER = b"Case 1:\n-1\nCase 2:\n3\nCase 3:\n0\n"
FLOAT = Comparison("float", 1e-6, 1e-6)


def checked(answer, output, rule=Comparison(), header=None):  # noqa: B008
    return check(Spool(answer), Spool(output), rule, header)


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.replace(b"\n", b"  \n"),
        lambda text: text + b"\n\n \n",
        bytes.rstrip,
    ],
)
def test_what_is_forgiven_is_forgiven_in_the_answer_too(vary):
    assert checked(ANSWER, vary(ANSWER)).verdict == checked(vary(ANSWER), ANSWER).verdict == "AC"
    assert checked(ANSWER, vary(ANSWER), Comparison("exact")).verdict != "AC"


@pytest.mark.parametrize(
    ("output", "verdict", "cases", "words"),
    [
        (b"Case 1:\n4\nCase 2:\n3\nCase 3:\n1\n", "WA", [1, 3], ""),
        (b"Case 1:\n-1\nCase 3:\n0\n", "WA", [2], "missing case"),
        (ANSWER + b"Case 4:\n0\n", "WA", [None], "extra case"),
        (ANSWER + b"Case 3:\n0\n", "WA", [3], "repeated case"),
        (b"Case 1:\n-1\nCase 3:\n0\nCase 2:\n3\n", "WA", [2], "out of order"),
        (ANSWER.replace(b"Case 2:", b"case 2:"), "WA", [2], "misspelt header"),
        (ANSWER.replace(b"Case 2:", b"Case #2:"), "WA", [2], "misspelt header"),
        (ANSWER.replace(b"Case 2:", b"Cas2:"), "WA", [2], "misspelt header"),
        (ANSWER.replace(b"Case 2:", b"Case 2"), "WA", [2], "misspelt header"),
        (ANSWER.replace(b"Case 2:", b"Case 02:"), "WA", [2], "misspelt header"),
        (b"Enter T:\n" + ANSWER, "WA", [None], "before the first header"),
        (b"", "WA", [1, 2, 3], "printed nothing"),
        (b"-1\n3\n0\n", "WA", [1, 2, 3], "no 'Case 1:' header"),
        (ANSWER.replace(b"3\nC", b"\xff\xfe\0\nC"), "WA", [2], ""),
        (ANSWER.replace(b":\n", b": "), "PE", [1, 2, 3], "wrong layout"),
        (ANSWER.replace(b"-1\n", b"-1\n\n"), "PE", [1], "extra blank line"),
        (ANSWER.replace(b"\n", b" "), "PE", [None], "wrong layout"),
        (b"\n" + ANSWER, "PE", [None], "wrong layout"),
    ],
)
def test_each_fault_blames_its_own_case_with_its_own_message(output, verdict, cases, words):
    finding = checked(ANSWER, output)
    assert (finding.verdict, [each.case for each in finding.failures]) == (verdict, cases)
    assert words in finding.failures[0].message
    kind = "layout" if verdict == "PE" else "structure" if words else "value"
    assert {each.kind for each in finding.failures} == {kind}


@pytest.mark.parametrize(
    "style",
    [
        "Case {}:\n",
        "Case {}: ",
        "Case #{}: ",
        "Case {}\n",
        "Scenario #{}\n",
        "Set #{}\n",
        "Test Set #{}\n",
        "DATA SET  {}\n",
        "Game {}:\n",
        "Maze #{}:\n",
        "#{} ",
        "Floor {}: ",
    ],
)
def test_header_styles_are_recognised(style):
    answer = "".join(f"{style.format(k)}{k * 7}\n\n" for k in range(1, 13)).encode()
    (failure,) = checked(answer, answer.replace(b"77", b"76")).failures
    assert (failure.case, failure.expected, failure.got) == (11, "77", "76")


@pytest.mark.parametrize(
    "answer", [b"1\n2\n3\n", b"YES 1\n", b"Player 1 wins\nPlayer 2 wins\nPlayer 1 wins\n", b"", b"Case 1.5\n"]
)
def test_an_answer_with_no_headers_is_one_case(answer):
    assert count_cases(Spool(answer), None) == 1
    assert [each.case for each in checked(answer, b"other").failures] == [1]


@pytest.mark.parametrize(
    ("answer", "output", "verdict"),
    [
        (b"0.5", b"5.000001e-1", "AC"),
        (b"1000000.0", b"1000000.9", "AC"),
        (b"0.5", b"0.500001", "AC"),
        (b"0.5", b"0.499999", "AC"),
        (b"0.5", b"0.5000010000000001", "WA"),
        (b"1234.5", b"1234.5012345", "AC"),
        (b"-1234.5", b"-1234.5012346", "WA"),
        (b"0", b"-0", "AC"),
        (b"0.5", b"0.50001", "WA"),
        (b"0.5", b"nan", "WA"),
        (b"inf", b"0", "WA"),
        (b"0", b"1e999", "WA"),
        (b"16", b"0x10", "WA"),
        (b"10", b"1_0", "WA"),
        (b"1000000000000", b"1000000000001", "WA"),
        (b"100000000000000000001", b"100000000000000000000", "WA"),
        (b"Case 1\n2\nCase 2\n1\n", b"Case 1.0\n2\nCase 2\n1\n", "WA"),
        (b"Case 1\n2\nCase 2\n1\n", b"Case 1\n2.0\nCase 2\n1.0\n", "AC"),
    ],
)
def test_float(answer, output, verdict):
    assert checked(answer, output, FLOAT).verdict == verdict


@pytest.mark.parametrize("kind", ["lines", "tokens", "exact"])
def test_ignoring_case_leaves_headers_exact(kind):
    rule = Comparison(kind, ignore_case=True)
    assert checked(b"Case #1: YES\n", b"Case #1: yes\n", rule).verdict == "AC"
    assert checked(b"Case #1: YES\n", b"case #1: YES\n", rule).verdict == "WA"


def test_a_difference_far_into_a_large_output_is_shown():
    answer = b"Case 1:\n" + b" ".join(b"%d" % n for n in range(900_000)) + b"\nCase 2:\n1\n"
    spool = Spool()
    spool.append(answer.replace(b" 800000 ", b" 7 "))
    (failure,) = check(Spool(answer), spool, Comparison(), None).failures
    assert (failure.case, failure.expected.split()[failure.token], failure.got.split()[failure.token]) == (
        1,
        "800000",
        "7",
    )


@pytest.mark.parametrize("offset", range(-10, 3))
def test_a_header_across_a_chunk_boundary_is_found_once(offset):
    assert count_cases(Spool(b"Case 1:\n" + b"x" * (CHUNK - 9 + offset) + b"\nCase 2:\n1\n"), None) == 2


texts = st.lists(
    st.sampled_from([b" ", b"\n", b"\r\n", b"\r", b"\t", b"a", b"1", b"\xff", b"Case 1:", b"Case 2:"]),
    max_size=14,
).map(b"".join)


def tidy(text):
    return b"\n".join(line.rstrip(b" \t\r") for line in text.split(b"\n")).rstrip(b"\n")


@given(texts, st.sets(st.integers(1, 30)))
@settings(max_examples=400)
def test_streams_do_not_depend_on_chunking(text, cuts):
    chunks = [text[a:b] for a, b in pairwise([0, *sorted(cuts), len(text) + 30]) if text[a:b]]
    assert b"".join(streams.tidy_lines(chunks)) == tidy(text)
    assert [token for part in streams.token_lists(chunks) for token in part] == text.split()
    assert [t for part in streams.token_lists(chunks, True) for t in part] == streams._PIECE.findall(text)


@given(texts, texts, st.booleans())
@settings(max_examples=600)
def test_the_verdict_follows_the_plain_definition(answer, other, respace):
    output = other.translate(None, b"a1\xffCse:2").join(answer.split()) if respace else other
    finding = checked(answer, output)
    if tidy(answer) == tidy(output):
        assert finding.verdict == "AC"
    elif answer.split() == output.split():
        assert finding.verdict == "PE"
    elif answer.replace(b":", b": ").split() == output.replace(b":", b": ").split():
        assert finding.verdict in ("PE", "WA")  # It depends on whether the colon ends a header.
    else:
        assert finding.verdict == "WA"
    assert bool(finding.failures) == (finding.verdict != "AC")


@given(st.integers(-(10**9), 10**9), st.integers(1, 9), st.sampled_from([1, -1]))
def test_an_error_that_equals_the_tolerance_passes_and_a_greater_one_does_not(units, places, sign):
    def written(value):
        return f"{Decimal(value).scaleb(-places - 1):f}".encode()

    rule, answer = Comparison("float", float(f"1e-{places}")), written(units)
    assert checked(answer, written(units + sign * 10), rule).verdict == "AC"
    assert checked(answer, written(units + sign * 11), rule).verdict == "WA"


@pytest.mark.parametrize("rule", [Comparison(), Comparison("tokens"), FLOAT])
@pytest.mark.parametrize("swapped", [False, True])
def test_an_answer_that_is_joined_to_its_header_is_a_fault_of_layout(rule, swapped):
    texts = [b"Case #1: 7\nCase #2: 6\n", b"Case #1: 7\nCase #2:6\n"]
    finding = checked(*(reversed(texts) if swapped else texts), rule)
    (failure,) = finding.failures
    assert (finding.verdict, failure.case, failure.kind) == ("PE", 2, "layout")
    assert "'Case #2: 6'" in failure.message and "'Case #2:6'" in failure.message


def test_a_joined_header_hides_no_wrong_value():
    answer = b"Case #1: 7\nCase #2: 6\n"
    finding = checked(answer, b"Case #1:7\nCase #2:5\n")
    assert (finding.verdict, [each.case for each in finding.failures]) == ("WA", [2, 1])
    assert checked(answer, b"Case #1:7\nCase #2:6\n", Comparison("icpc")).verdict == "WA"


@pytest.mark.parametrize(
    ("output", "message", "line"),
    [
        (b"1\n2\n3\n4 6\n", "line 4, token 2: expected 5, got 6", 4),
        (b"\n1\n2\n3\n4 6\n", "line 5, token 2: expected 5, got 6", 4),
        (b"1\n2\n", "line 3, token 1: expected 3, got nothing", 3),
        (b"1\n2\n3\n4 5\n6\n", "line 5, token 1: expected nothing more, got 6", None),
    ],
)
def test_without_cases_the_line_and_the_token_are_named(output, message, line):
    (failure,) = checked(b"1\n2\n3\n4 5\n", output).failures
    assert (failure.message, failure.line) == (message, line)


def test_a_word_that_differs_is_shown_in_its_sentence():
    (failure,) = checked(b"Enter a number:\nOdd\n", b"Enter a number:Enter again\nOdd\n").failures
    assert failure.message == "line 1, token 3: expected 'Enter a number:', got 'Enter a number:Enter again'"


@pytest.mark.parametrize(
    ("answer", "output", "verdict"),
    [
        ("3.14", "Area:3.14", "AC"),
        ("3.14", "The area is 3.14.", "AC"),
        ("Area = 3.14", "3.1400001", "AC"),
        ("3", "Sum of num1 and num2: 3.0", "AC"),
        ("3", "The sum is3", "AC"),
        ("-5 0.5", "x=\N{MINUS SIGN}5, y=.5", "AC"),
        ("3 4", "range 3-4", "AC"),
        ("10000000000.0", "1.0E10", "AC"),
        ("5", "result: -5", "WA"),
        ("3", "1 + 2 = 3", "WA"),
        ("1 2", "2 1", "WA"),
        ("3", "three", "WA"),
        ("3", "", "WA"),
        ("0", "nan", "WA"),
        ("A1", "A2", "WA"),
        ("1000000000001", "1000000000000", "WA"),
        ("No solution", "anything", "WA"),
        ("No solution", "", "WA"),
        ("No solution", "No  solution", "AC"),
        ("Case #1: YES\nCase #2: NO", "Case #1: NO\nCase #2: YES", "WA"),
        ("Case #1: YES\nCase #2: NO", "1 yes\n2 no", "AC"),
        ("7 is prime", "7 is not prime", "WA"),
        ("7 is prime", "7 is composite", "WA"),
        ("7 is prime", "The number 7 is prime.", "AC"),
        ("Prime: 7", "It isn't prime: 7", "WA"),
        ("YES 3", "NO 3", "WA"),
        ("YES\n3", "3", "WA"),
        ("3 < 4", "3 > 4", "WA"),
        ("Min 3 Max 4", "Max 3 Min 4", "WA"),
        ("3", "No. of items: 3", "AC"),
        ("3", "3 nan", "WA"),
        ("1000000007", "1000000500.0", "WA"),
        ("1000000007", "1000000007.4", "WA"),
        ("1000000007.0", "1000000500", "WA"),
        ("1000000007", "1.000000007E9", "AC"),
        ("100000000000000000001", "1e20", "WA"),
        ("3", "3.0000000001", "AC"),
        ("1000000.5", "1000000.9", "AC"),
        ("5", "-$5", "WA"),
        ("5", "It is-5", "WA"),
        ("5", "minus 5", "WA"),
        ("5", "\N{EN DASH}5", "WA"),
        ("-5", "You have -$5.00", "AC"),
        ("5", "Result - 5", "AC"),
    ],
)
def test_numbers(answer, output, verdict):
    assert checked(answer.encode(), output.encode(), Comparison("numbers", 1e-6, 1e-6)).verdict == verdict


@pytest.mark.parametrize(
    ("answers", "output", "verdict"),
    [
        (["Alice 3", "Bob 4"], "Bob 3", "WA"),
        (["Alice 3", "Bob 4"], "3", "WA"),
        (["Alice 3"], "Bob 3", "WA"),
        (["Alice: 3", "Alice: 5"], "Bob: 3", "WA"),
        (["Winner: Alice, 3"], "The winner is Bob, with 3", "WA"),
        (["Alice's score: 3"], "Bob's score: 3", "WA"),
        (["red 3"], "blue 3", "WA"),
        (["Alice 3"], "Winner: alice (3)", "AC"),
        (["Sum 3"], "Total 3", "AC"),
        (["Perimeter: 3"], "Circumference = 3", "AC"),
        (["Fahrenheit: 3"], "Warm enough: 3", "AC"),
        (["Zinsen 3"], "3", "AC"),
        (["Zinsen 3"], "Result: 3", "AC"),
        (["Zinsen 3", "Zinsen 4", "Zinsen 5"], "Ertrag 3", "AC"),
        (["Winner: Alice, 3", "Winner: Bob, 4"], "alice wins by 3", "AC"),
        (["Alice 3 Bob 2", "Bob 5 Alice 1"], "Bob has 3, Alice 2", "WA"),
        (["7 ist prim", "8 ist nicht prim"], "7 ist nicht prim", "WA"),
        (["7是质数", "8不是质数"], "7不是质数", "WA"),
        (["composite 3", "prime"], "prime 3", "WA"),
        (["1 odd\n2 even", "2 even\n3 odd\n5 odd"], "1 even\n2 odd", "WA"),
        (["7 is prime", "11 is prime"], "7 is composite", "WA"),
        (["7 is a prime number", "11 is a prime number"], "7: prime", "AC"),
        (["5 is the sum", "6 is the sum"], "Total: 5", "AC"),
        (["Valid: 3", "Valid: 4"], "Invalid: 3", "WA"),
        (["Case 1: no way", "Case 1: no way"], "Case 1: one way", "WA"),
        (["no way", "no way", "no way 3"], "some way", "WA"),
        (["Case 1: Sum\nCase 2: Sum 3", "Case 1: Sum 4"], "Case 1: none\nCase 2: 3", "WA"),
        (["5 apples", "7 apples"], "There are 5", "AC"),
        (["Root: 3", "Root: 4", "No solution"], "the solution is x = 3", "AC"),
        (["Sum 1\nMean 2", "Sum 1\nMean 2\nSum 3\nMean 4"], "1, 2", "AC"),
    ],
)
def test_numbers_judges_the_words_in_which_the_answers_differ(answers, output, verdict):
    tests = [problem.Test("", b"", answer.encode()) for answer in answers]
    rules = with_wording(Rules(checker=Checker(Comparison("numbers", 1e-6, 1e-6))), tests)
    assert checked(answers[0].encode(), output.encode(), rules.checker.comparison).verdict == verdict


@pytest.mark.parametrize(
    ("test_input", "answer", "output", "verdict"),
    [
        ("Alice 3\nBob 2", "Alice 3", "Bob 3", "WA"),
        ("Alice 3\nBob 2", "Winner: Alice, 3", "alice has 3", "AC"),
        ("sum 1 2", "The sum is 3", "Result: 3", "AC"),
    ],
)
def test_numbers_judges_a_name_that_comes_from_the_input(test_input, answer, output, verdict):
    tests = [problem.Test("", test_input.encode(), answer.encode())]
    rules = with_wording(Rules(checker=Checker(Comparison("numbers", 1e-6, 1e-6))), tests)
    assert checked(answer.encode(), output.encode(), rules.checker.comparison).verdict == verdict


def test_numbers_names_the_number_and_its_case():
    finding = checked(
        b"Case 1: 5\nCase 2: 3 4\n", b"Case 1: got 5\nCase 2: x=3, y=9\n", Comparison("numbers", 0, 0)
    )
    assert [(each.case, each.message) for each in finding.failures] == [(2, "number 2: expected 4, got 9")]

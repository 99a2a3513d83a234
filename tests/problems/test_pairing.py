import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.core.errors import UsageError
from judge.core.pairing import pair_files

LAYOUTS = {
    "usual": ("{}.in", "{}.ans"),
    "usaco": ("{}.in", "{}.out"),
    "old usaco": ("I.{}", "O.{}"),
    "atcoder": ("in/{}.txt", "out/{}.txt"),
    "atcoder with endings": ("in/{}.in", "out/{}.in"),
    "hackerrank and cms": ("input/input{}.txt", "output/output{}.txt"),
    "polygon": ("{}", "{}.a"),
    "coci": ("task.in.{}a", "task.out.{}a"),
    "cf-tool": ("in{}.txt", "ans{}.txt"),
    "oj": ("test/sample-{}.in", "test/sample-{}.out"),
    "hydro": ("x.in{}", "x.ou{}"),
    "home-made": ("test{}-input.txt", "test{}-expected.txt"),
    "two words": ("case_{}_input.txt", "case_{}_expected_output.txt"),
    "camel case": ("Test{}Input.TXT", "test{}ExpectedOutput.txt"),
    "a folder each": ("{}/input.txt", "{}/output.txt"),
    "hidden extension": ("{}.in.txt", "{}.out"),
    "both ends": ("input{}.in", "output{}.out"),
    "unmarked input": ("{}.txt", "{}_ans.txt"),
    "mixed": ("inputs/{}.txt", "outputs/{}.out"),
}
CLUTTER = ["README.md", "sol.cpp", "read_input.py", "Makefile", "notes.txt", "statement.pdf"]


def files_of(layout, numbers):
    return [tuple(pattern.format(number) for pattern in LAYOUTS[layout]) for number in numbers]


@pytest.mark.parametrize("layout", LAYOUTS)
@given(st.sets(st.integers(0, 120), min_size=1, max_size=4), st.randoms())
@settings(max_examples=10)
def test_every_layout_pairs_in_numerical_order_whatever_lies_around(layout, numbers, random):
    wanted = files_of(layout, sorted(numbers))
    paths = [path for pair in wanted for path in pair] + CLUTTER
    random.shuffle(paths)
    pairing = pair_files(paths)
    assert [(pair.input, pair.answer) for pair in pairing.pairs] == wanted
    assert len({pair.name for pair in pairing.pairs}) == len(wanted)
    assert not (pairing.notes or pairing.lone_inputs or pairing.lone_answers)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("half", [0, 1])
def test_half_a_test_is_never_passed_over(layout, half):
    whole, broken = files_of(layout, [1, 2])
    pairing = pair_files([*whole, broken[half]])
    named = [pair.input for pair in pairing.lone_inputs] + pairing.lone_answers + pairing.notes
    assert len(pairing.pairs) == 1 and [name.split()[0] for name in named] == [broken[half]]
    assert half == 1 or pairing.lone_inputs


@pytest.mark.parametrize(
    ("given_path", "answer", "name"),
    [
        ("input/input00.txt", "output/output00.txt", "00"),
        ("big/in/hand_ans_01.txt", "big/out/hand_ans_01.txt", "big/hand_ans_01"),
        ("in/in01.txt", "out/in01.txt", "in01"),
        ("sample/test1-input.txt", "sample/test1-expected.txt", "sample/test1"),
        ("task.dummy.in.1", "task.dummy.out.1", "task.dummy.1"),
        ("input.txt", "output.txt", "test"),
    ],
)
def test_a_test_is_named_by_what_its_files_share(given_path, answer, name):
    assert pair_files([given_path, answer]).pairs == [(name, given_path, answer)]


def test_names_that_are_words_of_the_rule_keep_their_partners():
    names = ["a", "i", "o", "ok", "in", "out"]
    pairing = pair_files([f"{side}/{name}.txt" for name in names for side in ("in", "out")])
    assert {(pair.input, pair.answer) for pair in pairing.pairs} == {
        (f"in/{name}.txt", f"out/{name}.txt") for name in names
    }


@pytest.mark.parametrize(
    ("given_path", "answer", "rival"),
    [("1.in", "1.ans", "1.out"), ("in1.txt", "expected1.txt", "out1.txt"), ("1.in", "1.ans", "1.in.txt")],
)
def test_the_likelier_of_two_pairings_is_taken_and_the_other_is_named(given_path, answer, rival):
    pairing = pair_files([rival, given_path, answer])
    assert [pair[1:] for pair in pairing.pairs] == [(given_path, answer)]
    assert [note.split()[0] for note in pairing.notes] == [rival]


def test_two_pairings_that_are_equally_likely_are_refused():
    with pytest.raises(UsageError, match="in1.txt with ans1.txt, or in1.txt with expected1.txt"):
        pair_files(["in1.txt", "ans1.txt", "expected1.txt"])


@pytest.mark.parametrize("scratch", [("input.txt", "output.txt"), ("quiz.txt", "quiz_answers.txt")])
def test_scratch_files_among_real_tests_are_named_and_not_run(scratch):
    pairing = pair_files(["1.in", "1.ans", *scratch])
    assert [pair.name for pair in pairing.pairs] == ["1"] and scratch[0] in pairing.notes[0]

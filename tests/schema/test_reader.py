import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators import hdu4528
from judge import InvalidInputError, Rng
from judge.core.schema import Framing
from judge.schema import framing

COUNT = Framing("count", 1, 3)
PARK = "3 3 0\nDE.\n...\nS..\n"


@pytest.mark.parametrize(
    ("text", "case", "line", "words"),
    [
        ("4\n" + PARK * 4, None, 1, "must be from 1 to 3"),
        ("2\n" + PARK, 2, 6, "ends before n"),
        ("1\n" + PARK * 2, None, 6, "goes on after the last case"),
        ("2\n" + PARK + PARK.replace("3 3 0", "3 3 101"), 2, 6, "t is 101"),
        ("1\n" + PARK.replace("3 3 0", "3 3"), 1, 2, "line ends before t"),
        ("1\n" + PARK.replace("3 3 0", "3 3 0 0"), 1, 2, "should end after t"),
        ("1\n" + PARK.replace("3 3 0", "3 03 0"), 1, 2, "plain digits"),
        ("1\n" + PARK.replace("3 3 0", "3 ٣ 0"), 1, 2, "plain digits"),
        ("1\n" + PARK.replace("...", ".."), 1, 4, "row 2 of the park has 2 characters"),
        ("1\n" + PARK.replace("...", ".#."), 1, 4, "holds '#'"),
        ("1\n" + PARK.replace("...", ".S."), 1, 5, "S appears exactly once"),
        ("1\n" + PARK.replace("E", "."), 1, 5, "E appears exactly once"),
    ],
)
def test_a_fault_names_its_case_line_and_rule(text, case, line, words):
    with pytest.raises(InvalidInputError, match=words) as caught:
        framing.split(text, COUNT, hdu4528.read)
    assert (caught.value.case, caught.value.line) == (case, line)


def read_everything(r):
    n = r.integer("n", 0, 5, newline=False)
    name = r.word("name", (1, 4))
    values = r.array("a", n, -9, 9)
    r.total("n", n, 8)
    return (
        name,
        values,
        [(r.integer("k", 0, 1, newline=False), r.real("x", 0, 1, decimals=2)) for _ in r.repeat("query", n)],
    )


cases = st.tuples(st.text("abc", min_size=1, max_size=4), st.lists(st.integers(-9, 9), max_size=2))
layouts = st.sampled_from([COUNT, Framing("eof", 1, 3), Framing("sentinel", 1, 3, "0 0"), Framing()])


@given(
    st.lists(cases, min_size=1, max_size=3),
    layouts,
    st.sampled_from(["\n", "\r\n", " \n\n"]),
    st.sampled_from(["", "\ufeff"]),
)
def test_every_framing_round_trips_however_loosely_it_is_laid_out(values, layout, newline, mark):
    values = values[: layout.max_cases]
    texts = [f"{len(a)} {name}\n{' '.join(map(str, a))}\n" + "1 0.25\n" * len(a) for name, a in values]
    proper = framing.join([framing.parse_case(text, read_everything) for text in texts], layout)
    loose = mark + proper.replace("\n", newline)
    parsed = framing.split(loose, layout, read_everything)
    assert [case.value[:2] for case in parsed] == values and [case.text for case in parsed] == texts
    assert (framing.layout_fault(loose, proper) is None) == (loose == proper)


def test_a_sum_over_cases_bounds_both_reading_and_packing():
    text = "5 a\n1 1 1 1 1\n" + "0 0\n" * 5
    with pytest.raises(InvalidInputError, match="sum of n over all cases"):
        framing.split("2\n" + text * 2, COUNT, read_everything)
    assert len(list(framing.pack([framing.parse_case(text, read_everything)] * 2, COUNT))) == 2


def test_a_missing_sentinel_is_a_fault():
    with pytest.raises(InvalidInputError, match="must end with the line '0 0'"):
        framing.split(PARK, Framing("sentinel", 1, 3, "0 0"), hdu4528.read)


def test_the_random_source_never_changes():
    """Users' seeds depend on these values."""
    rng, items = Rng("seed", 1), list(range(9))
    rng.shuffle(items)
    drawn = [
        items,
        rng.randint(-5, 5),
        rng.randint(0, 10**30),
        rng.sample(range(10**12), 3),
        rng.choices("abc", k=4),
        rng.uniform(1, 2),
    ]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "129f050fda09497f"


@given(st.integers(), st.integers(-(10**30), 10**30), st.integers(0, 10**30), st.integers(0, 20))
def test_draws_stay_in_range(seed, low, span, k):
    rng = Rng(seed)
    assert low <= rng.randint(low, low + span) <= low + span
    assert len(set(rng.sample(range(20), k)) & set(range(20))) == k

"""What every kind of value must do. A new kind needs one row in KINDS."""

import xml.etree.ElementTree as ET
from itertools import islice
from pathlib import Path

import pytest
from schema.shrinking.predicates import shrunk

from judge import InvalidInputError, Rng
from judge.core.schema import Framing
from judge.schema import framing, kinds
from judge.schema.drawing.cases import picture_of
from judge.schema.kinds.choosing import Menu
from judge.schema.kinds.edits import Cut
from judge.schema.reading.record import element_count, walk
from judge.schema.sampling.enumerating import Enumeration
from judge.schema.sampling.generator import CaseRequest, Generator


def sized(least, most, read_value):
    return lambda r: read_value(r, r.integer("n", least, most))


def graph(**rules):
    return lambda r: r.graph("x", *r.ints(n=(1, 200), m=(0, 400)), **rules)


def queries(r, n):
    return [r.choice("x", {"add": {"v": (1, 9)}, "pop": {}}) for _ in r.repeat("query", n)]


# The read, a valid input, the least input, and inputs that are not valid with words of their messages.
KINDS = {
    "integer": (lambda r: r.integer("x", -5, 90), "77", "0", {"91": "from -5 to 90", "07": "plain digits"}),
    "even integer": (lambda r: r.integer("x", 2, 90, step=2), "76", "2", {"7": "one of 2, 4"}),
    "real": (lambda r: r.real("x", 0, 9, decimals=2), "3.25", "0", {"3.255": "at most 2", "9.5": "0 to 9"}),
    "fixed real": (
        lambda r: r.real("x", 0.5, 9, decimals=2, fixed=True),
        "3.20",
        "1.00",
        {"3.2": "exactly 2"},
    ),
    "loose real": (lambda r: r.real("x", -9, 9, loose=True), "+.5e-1", "0", {"1,5": "a number"}),
    "array": (sized(1, 200, lambda r, n: r.array("x", n, 1, 9)), "3/4 9 2", "1/1", {"2/4 0": r"x\[2\] is 0"}),
    "distinct array": (
        sized(2, 200, lambda r, n: r.array("x", n, 1, 10**18, distinct=True)),
        "3/40 9 22",
        "2/1 2",
        {"3/4 5 4": r"x\[1\] and x\[3\] are both 4"},
    ),
    "sorted array": (
        sized(2, 200, lambda r, n: r.array("x", n, -9, 9, sorted=True)),
        "3/-4 2 2",
        "2/0 0",
        {"3/1 3 2": r"x\[3\] is 2, after 3"},
    ),
    "descending array": (
        sized(2, 200, lambda r, n: r.array("x", n, 1, 999, descending=True, distinct=True, step=2)),
        "3/91 7 3",
        "2/3 1",
        {"2/1 3": "descending", "2/4 1": "one of 1, 3"},
    ),
    "permutation": (
        sized(2, 200, lambda r, n: r.permutation("x", n)),
        "4/2 4 1 3",
        "2/1 2",
        {"2/2 2": "both 2"},
    ),
    "permutation from 0": (
        sized(1, 200, lambda r, n: r.permutation("x", n, first=0)),
        "3/2 0 1",
        "1/0",
        {"2/1 2": "from 0 to 1"},
    ),
    "word": (lambda r: r.word("x", (2, 200), "abc"), "cab", "aa", {"cad": "holds 'd'", "c": "1 character"}),
    "patterned word": (
        lambda r: r.word("x", (2, 200), "01", starts=["+-", "1"]),
        "-101",
        "+1",
        {"+01": "place 2"},
    ),
    "line": (lambda r: r.line("x", (1, 200)), " Hi,  é!", "a", {"x" * 201: "201 characters"}),
    "brackets": (lambda r: r.brackets("x", (2, 200), "()[]"), "[()]([])", "()", {"([)]": "place 3"}),
    "counted brackets": (
        sized(2, 200, lambda r, n: r.brackets("x", n)),
        "6/(())()",
        "2/()",
        {"2/((": "balanced"},
    ),
    "any brackets": (lambda r: r.brackets("x", (1, 200), balanced=False), "())(", "(", {"(]": "holds"}),
    "grid": (
        sized(2, 20, lambda r, n: r.grid("x", n, n, ".#", once="S")),
        "3/#../#S#/###",
        "2/S./..",
        {"2/S./###": "row 2 of x has 3", "2/S./.S": "2 times"},
    ),
    "walled grid": (
        sized(3, 20, lambda r, n: r.grid("x", n, 3, ".#", border="#")),
        "4/###/#.#/###/###",
        "3/###/#.#/###",
        {"3/###/..#/###": "outer cell"},
    ),
    "matrix": (
        sized(1, 20, lambda r, n: r.matrix("x", n, 2, 0, 9)),
        "2/1 2/3 4",
        "1/0 0",
        {"2/1 2/3": "row 2 of x has 1"},
    ),
    "symmetric matrix": (
        sized(2, 20, lambda r, n: r.matrix("x", n, n, 1, 9, symmetric=True, diagonal=0)),
        "3/0 2 3/2 0 4/3 4 0",
        "2/0 1/1 0",
        {"2/0 1/2 0": "symmetric", "2/1 1/1 0": "diagonal must be 0"},
    ),
    "tree": (
        sized(2, 200, lambda r, n: r.tree("x", n, weight=(1, 10**9))),
        "4/3 1 50/3 4 7/2 4 1000",
        "2/1 2 1",
        {"4/1 2 1/2 3 1/3 1 1": "row 3 of x closes a cycle", "2/1 3 1": "1 to 2", "2/1 2 0": "holds 0"},
    ),
    "tree from 0": (
        sized(1, 200, lambda r, n: r.tree("x", n, first=0, ordered=True)),
        "3/1 2/0 2",
        "1",
        {"2/1 0": "lower vertex"},
    ),
    "parents": (
        sized(2, 200, lambda r, n: r.parents("x", n)),
        "5/1 2 2 4",
        "2/1",
        {"3/1 3": "parent of 3 is 3"},
    ),
    "weighted parents": (
        sized(2, 200, lambda r, n: r.parents("x", n, weight=(1, 9), ordered=False)),
        "4/4 5/1 2/3 9",
        "2/1 1",
        {"4/3 1/4 1/2 1": "closes a cycle"},
    ),
    "graph": (
        graph(),
        "4 2/4 1/2 4",
        "1 0",
        {"2 2/1 2/2 1": "repeats the edge of row 1", "2 1/2 2": "itself"},
    ),
    "connected graph": (
        graph(connected=True, weight=(0, 9)),
        "3 3/1 2 5/3 2 0/1 3 9",
        "1 0",
        {"4 3/1 2 1/2 3 1/1 3 1": "no path joins 1 and 4"},
    ),
    "acyclic graph": (
        graph(directed=True, acyclic=True),
        "3 3/3 2/3 1/2 1",
        "1 0",
        {"2 2/1 2/2 1": "no cycle"},
    ),
    "forest": (graph(acyclic=True), "4 2/1 2/4 3", "1 0", {"3 3/1 2/2 3/3 1": "closes a cycle"}),
    "multigraph": (graph(simple=False, directed=True), "2 3/1 1/1 2/1 2", "1 0", {"2 1/1 0": "1 to 2"}),
    "points": (
        sized(2, 200, lambda r, n: r.points("x", n, -99, 99, distinct=True)),
        "3/5 5/-7 2/0 9",
        "2/0 0/0 1",
        {"2/1 1/1 1": "repeats row 1"},
    ),
    "general points": (
        sized(1, 70, lambda r, n: r.points("x", n, 0, 999, general=True)),
        "3/5 5/7 2/0 9",
        "1/0 0",
        {"3/0 0/4 4/2 2": "row 3 of x is on a line"},
    ),
    "polygon": (
        sized(3, 60, lambda r, n: r.polygon("x", n, 0, 999)),
        "4/0 0/50 3/60 70/2 40",
        "3/0 0/1 0/0 1",
        {"3/0 0/0 1/1 0": "counter-clockwise", "4/0 0/1 0/2 0/0 2": "row 2 of x is no corner"},
    ),
    "intervals": (
        sized(1, 200, lambda r, n: r.intervals("x", n, 1, 99, strict=True)),
        "2/4 9/5 6",
        "1/1 2",
        {"1/4 4": "less than"},
    ),
    "choice": (sized(1, 200, queries), "3/pop/add 7/pop", "1/pop", {"1/del": "one of: add, pop"}),
}
every_kind = pytest.mark.parametrize(("read", "good", "least", "bad"), KINDS.values(), ids=KINDS)


def text_of(lines):
    return lines.replace("/", "\n") + "\n"


def test_every_kind_has_a_row():
    cases = [framing.parse_case(text_of(good), read) for read, good, *_ in KINDS.values()]
    tested = {
        type(kind).__module__.rpartition(".")[2] for case in cases for _, (kind, _) in walk(case.fields)
    }
    modules = {path.stem for path in Path(kinds.__file__).parent.glob("*.py")}
    assert modules - tested == {"__init__", "base", "choosing", "edits", "rows"}


@every_kind
def test_it_writes_what_it_read_and_names_each_fault(read, good, least, bad):
    case = framing.parse_case("\ufeff" + text_of(good).replace("\n", "\r\n"), read)
    assert case.text == text_of(good)
    for _, (kind, value) in walk(case.fields):
        assert kind.refit(value, Cut()) == value and kind.size(value) >= kind.least_size
        assert kind.size(kind.disturbed(value, Rng(1))) == kind.size(value)
        assert all(isinstance(reached, bool) for reached, _ in kind.reached(value).values())
    for lines, words in bad.items():
        with pytest.raises(InvalidInputError, match=words):
            framing.parse_case(text_of(lines), read)


@every_kind
def test_each_shape_is_valid_from_the_least_size_to_the_largest(read, good, least, bad):
    generator = Generator(framing.Syntax(Framing(), read))
    fewest = element_count(framing.parse_case(text_of(least), read).fields)
    for shape in generator.outline.shapes:
        cases = [generator.file(Framing(), Rng(shape), CaseRequest(size, shape))[0] for size in (0, 4, None)]
        assert [framing.parse_case(case.text, read).value for case in cases] == [case.value for case in cases]
        sizes = [element_count(case.fields) for case in cases]
        assert sizes[0] <= fewest + 1
        assert sizes[2] >= generator.outline.largest_size or (shape, read) == ("dense", KINDS["forest"][0])


@every_kind
def test_it_shrinks_to_its_least_within_its_rules(read, good, least, bad):
    assert shrunk(read, text_of(good), lambda cases: True) == text_of(least)


@every_kind
def test_it_lists_valid_cases_once_each_and_shortest_first(read, good, least, bad):
    syntax = framing.Syntax(Framing(), read)
    listing = Enumeration(syntax, Generator(syntax).structure.roles, Menu(is_complete=False))
    cases = [case for (case,) in islice(listing.files(30, 1), 40)]
    sizes = [element_count(framing.parse_case(case.text, read).fields) for case in cases]
    assert len({case.text for case in cases}) == len(cases) > 2 and sizes == sorted(sizes)
    assert sizes[0] == element_count(framing.parse_case(text_of(least), read).fields)


@every_kind
def test_it_draws_itself_unless_it_is_a_plain_number_or_free_text(read, good, least, bad):
    case = framing.parse_case(text_of(good), read)
    svg = picture_of(case).svg
    assert bool(svg) == (not isinstance(case.value, int | float) and "Hi" not in good)
    assert not svg or ET.fromstring(svg).tag.endswith("svg")

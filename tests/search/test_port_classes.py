import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import require, write, write_all

import judge
from benchmarks.ports.catalogue import DIFFERENCES, checked
from judge.core.input import Input
from judge.core.program import Program
from judge.core.results.counterexample import Counterexample
from judge.core.rng import Rng
from judge.programs.snapshot import BINARY
from judge.search.porting.input_classes import EDGE_CLASSES
from judge.search.porting.leaves import Notation, input_of, leaves_of, tree_of
from judge.search.porting.usual_causes import usual_cause


@given(
    st.lists(st.text("0123456789.- a\té", max_size=12), max_size=4), st.lists(st.text("01.-a ", max_size=4))
)
def test_lines_and_arguments_are_written_back_as_they_were(lines, args):
    original = Input("".join(f"{line}\n" for line in lines).encode(), tuple(args))
    assert input_of(tree_of(original, Notation.LINES), Notation.LINES, original) == original


@pytest.mark.parametrize(
    "wanted", [each for each in EDGE_CLASSES if each.shows_in], ids=lambda each: each.name
)
def test_a_class_knows_its_own_values_from_plain_ones(wanted):
    rng = Rng("classes")
    made = [wanted.number(7, rng)] if wanted.number else [wanted.text("ab", rng)] if wanted.text else [7] * 20
    assert not wanted.shows_in([7, 2.5, "plain words"])
    assert wanted.shows_in(made) or made == ["a b"]


@pytest.mark.parametrize(
    ("text", "expected", "got", "source", "cause"),
    [
        ("65536", "4294967296", "0", "a * a", "integer width"),
        ("-7 2", "1", "-1", "a % b", "the sign of division"),
        ("2.5", "2", "3", "round(x)", "rounding"),
        ("é", "1", "2", "", "the length of a string"),
        ("b a", "b a", "a b", "HashMap", "the order of a map"),
        ("5", "2", "3", "a + 1", None),
        ("-5", "2", "3", "a + 1", None),
        ("b a", "b a", "a b", "reversed(x)", None),
        ("é", "1", "7", "", None),
    ],
)
def test_a_cause_is_named_only_where_it_shows(text, expected, got, source, cause):
    program = Program("p", "p", BINARY, (("p", source.encode()),), "p", sources=("p",))
    example = Counterexample(judge.Verdict.WA, text, expected, got)
    found = usual_cause(example, leaves_of(Input(text.encode()), Notation.LINES), program, program)
    assert (found and found.partition(":")[0]) == cause


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "where", "smallest"),
    [
        ("floor-division", "negative", "-1\n"),
        ("half-to-even", "halves", "0.5\n"),
        ("unstable-sort", "ties", None),
        ("argument-is-zero", "zero", ""),
        ("json-upper-case", "accents", None),
    ],
)
def test_a_difference_is_found_from_the_samples_alone(name, where, smallest, tmp_path):
    require("gcc", "g++")
    result = checked(name, tmp_path, seed=1, seconds=0.1)
    wrong, right = result.ports
    (cell,) = (each for each in wrong.classes if each.difference)
    assert (cell.name, right.agrees, result.exit_code) == (where, True, 1)
    assert DIFFERENCES[name].get("cause", "") in cell.cause and smallest in (None, cell.difference.input)
    assert result.submissions[0].counterexample.validity == "inferred"


@pytest.mark.slow
def test_bounds_rule_a_class_out(tmp_path):
    require("gcc")
    result = checked("floor-division", tmp_path, seed=1, seconds=0.1, bounds="a >= 0")
    assert result.ok and "negative" not in [each.name for each in result.ports[0].classes]


@pytest.mark.slow
def test_each_class_of_a_function_has_its_own_difference(visit):
    write("size.py", "def size(s: str, k: int) -> int:\n    return len(s) + k // 2\n")
    write(
        "port.py",
        "def size(s, k):\n    return len(s.encode()) + int(k / 2) if abs(k) < 99 else len(s) + k // 2\n",
    )
    result = judge.check_ports(None, ["port.py:size"], reference="size.py:size", seed=1, seconds=0.1)
    found = {each.name: each for each in result.ports[0].classes if each.difference}
    assert "sign of division" in found["negative"].cause and "length of a string" in found["accents"].cause
    judge.write_report(result, html="ports.html")
    assert found["negative"].difference.call in visit("ports.html").inner_text("main")
    judge.write_report(result, json="ports.json")
    assert judge.load_result("ports.json").ports == result.ports


@pytest.mark.slow
def test_no_flag_is_advised_that_would_hide_a_difference():
    write_all({"t/1.in": "1\n", "t/1.ans": "0.333333333\n", "ref.py": "print(f'{int(input()) / 3:.9f}')"})
    port = write("port.py", "print(f'{int(input()) / 3:.8f}')")
    result = judge.check_ports("./t", [port], reference="ref.py", seconds=0)
    assert not result.ok and "--" not in judge.format_result(result).replace("--seconds", "")

"""Checking ports: what is compared, and what is said to be."""

from pathlib import Path

import pytest
from problems.generation.workspaces import new_peak
from search.sums import FILES, RIGHT, SAMPLES
from support import pairs, replace_in, write, write_all

import judge

pytestmark = pytest.mark.slow


def test_ports_are_compared_on_the_sets_and_on_fresh_cases(cli):
    new_peak()
    solution = Path("reference/peak/solution.py").read_text()
    write("reference/peak/ports/same.py", solution)
    write(
        "reference/peak/ports/rare.py",
        solution.replace(
            "max(map(int, input().split()))",
            "(lambda a: max(a) + (len(a) > 1 and not any(a)))(list(map(int, input().split())))",
        ),
    )
    done = cli("ports", "peak", "--seconds", "1", "--seed", "1", "--set", "sample", "--junit", "ports.xml")
    assert done.code == 1 and [(each["name"], each["agrees"]) for each in done.json["ports"]] == [
        ("rare.py", False),
        ("same.py", True),
    ]
    assert (
        done.json["submissions"][0]["counterexample"]["input"] == "1\n2\n0 0\n"
        and not done.json["reference_suspect"]
    )
    assert done.json["ports"][1]["time_ratio"] > 0 and "<failure" in Path("ports.xml").read_text()


def test_a_reference_that_everyone_contradicts_is_suspect(cli):
    new_peak()
    right = write("right.py", Path("reference/peak/solution.py").read_bytes())
    replace_in("reference/peak/solution.py", "max(", "max(-1, *")
    assert (
        "the reference is suspect"
        in cli("ports", "peak", right, "reference/peak/brute.py", "--seconds", "1").out
    )
    stressed = cli("stress", "peak", right, "--seed", "1", "--shrink-seconds", "2")
    assert stressed.code == 3 and "the reference is suspect" in stressed.err


def test_with_no_reference_it_says_what_was_compared(cli):
    done = cli("ports", pairs(*SAMPLES), write("a.py", RIGHT), write("b.py", RIGHT))
    assert done.code == 0 and "on 4 tests and on no fresh case: there is no reference" in done.err
    assert done.out.count("on the tests only") == 2


@pytest.mark.parametrize("source", [("--read", "format.py"), ("--generator", "gen.py")])
def test_no_workspace_is_needed(cli, source):
    write_all(FILES)
    words = ("--reference", "brute.py", "--seconds", "1", "--seed", "1")
    done = cli("ports", *source, *words, write("right.py", RIGHT), "sol.py")
    assert (done.code, done.verdicts) == (1, ["AC", "WA"]) and done.json["ports"][0]["cases_tried"] > 0
    assert done.json["submissions"][1]["counterexample"]["input"] == "1\n91\n"


def test_a_command_alone_needs_no_problem_but_then_a_reference(cli):
    write_all(FILES)
    words = ("--generator", "gen.py", "--seconds", "0", "--command", f"python3 {write('right.py', RIGHT)}")
    assert cli("ports", "--reference", "brute.py", *words).verdicts == ["AC"]
    refused = cli("ports", *words)
    assert refused.code == 2 and "reference" in refused.err


def test_a_port_that_fails_only_on_fresh_cases_gets_no_score():
    write_all(FILES)
    result = judge.check_ports(
        pairs(*SAMPLES[:2]), "sol.py", reference="brute.py", generator="gen.py", seed=1
    )
    assert [(each.verdict, each.score) for each in result.submissions] == [("WA", 0)]


def test_a_difference_on_an_inferred_input_changes_no_verdict():
    write_all(FILES)
    twins = write("twins.py", "input()\na = input().split()\nprint(sum(map(int, a)) + (a == a[:1] * 3))")
    result = judge.check_ports(pairs(*SAMPLES), twins, reference="brute.py", seed=1, seconds=60)
    (port,) = result.submissions
    assert (port.verdict, port.score, port.counterexample.validity) == ("AC", 100, "inferred")
    assert not result.ports[0].agrees and result.exit_code == 1

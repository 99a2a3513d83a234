"""Every flag of every command reaches a function that reads it, or is refused."""

import ast
import inspect
import textwrap
from collections.abc import Sequence

import pytest
from support import ADD_PY, pairs, write

import judge
from judge.commands import COMMANDS, command_line
from judge.commands.command_line import command_named, execute
from judge.commands.parameters import declared_by
from judge.core.options import flag_of

BATCH = ["--batch", "class"]
JOBS = [(name, ["x"] * 2 if name in ("stress", "export") else ["x"]) for name in COMMANDS]
JOBS = [(name, [] if name in ("demo", "doctor") else words) for name, words in JOBS]
JOBS = [each for each in JOBS if each[0] not in ("list", "new", "listen", "completion", "report")]
JOBS = [(name, [*words, "--out", "o"] if name == "kit" else words) for name, words in JOBS]
JOBS += [("grade", ["x", *BATCH]), ("grade", ["week.yaml", *BATCH])]


class Reached(Exception):
    pass


def example(name, option):
    """The words of a flag, and the value that they stand for."""
    flag = flag_of(name, option)
    if option.type is bool:
        return [flag], True
    text = option.choices[0] if option.choices else "utf-8" if name == "encoding" else "7"
    return [flag, text], [text] if option.type == Sequence[str] else option.type(text)


@pytest.mark.parametrize(("name", "words"), JOBS, ids=str)
def test_a_flag_reaches_its_job_or_is_refused(name, words, monkeypatch):
    real_run = command_line.Call.run

    def run(call, job, **more):
        def stand_in(**given):
            inspect.signature(job).bind(**given)
            raise Reached(given)

        stand_in.__signature__ = inspect.signature(job)
        return real_run(call, stand_in, **more)

    monkeypatch.setattr(command_line.Call, "run", run)
    command = command_named(name)
    own = declared_by(command.main) if command.main else {}
    first = inspect.signature(command.jobs[0]).parameters
    write("x", "")
    reached = 0
    for key, option in command.declared().items():
        if (
            key in own
            or key in command.reports
            or (key in first and first[key].kind < first[key].KEYWORD_ONLY)
        ):
            continue
        typed, value = example(key, option)
        with open(write("input", "1\n")) as stdin, pytest.raises((Reached, judge.UsageError)) as raised:
            monkeypatch.setattr("sys.stdin", stdin)
            execute(name, [*words, *typed])
        if raised.type is Reached:
            reached += 1
            assert raised.value.args[0][key] == value, typed
        else:
            assert typed[0] in str(raised.value)
    assert reached >= 5


@pytest.mark.parametrize("name", COMMANDS)
def test_each_declared_parameter_is_read_by_its_function(name):
    for function in command_named(name).functions:
        body = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0].body
        used = {node.id for statement in body for node in ast.walk(statement) if isinstance(node, ast.Name)}
        assert declared_by(function).keys() <= used, function


@pytest.mark.parametrize("name", [name for name in COMMANDS if command_named(name).reports])
def test_each_report_flag_reaches_the_reports(name, monkeypatch):
    def check(reports):
        raise Reached(reports.targets | reports.audience._asdict())

    monkeypatch.setattr(command_line.Reports, "check", check)
    command = command_named(name)
    for key in command.reports:
        typed, value = example(key, command.declared()[key])
        with pytest.raises(Reached) as raised:
            execute(name, [*dict(JOBS).get(name, ["x"]), *typed])
        assert str(raised.value.args[0][key]).startswith(str(value))


@pytest.mark.parametrize(
    "words",
    [
        "grade x a.py --upload out",
        "grade x a.py --column A",
        "grade x a.py --bounds n<5",
        "grade x a.py --validator v.py",
        "grade x --batch class --column A",
        "grade x --batch class --watch",
        "report r.json --roster r.csv",
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(words):
    name, *rest = words.split()
    with pytest.raises(judge.UsageError, match=[word for word in rest if word.startswith("--")][-1]):
        execute(name, rest)


def test_the_api_has_the_limits_of_the_flags():
    with pytest.raises(judge.UsageError, match="--cases must be from 1"):
        judge.stress("x", "a.py", cases=0)
    with pytest.raises(TypeError, match="did you mean 'sets'"):
        judge.grade("x", "a.py", set=["a"])


@pytest.mark.slow
@pytest.mark.parametrize("as_setting", [False, True])
def test_a_class_is_explained_against_a_named_reference(as_setting, cli):
    pairs(("1 2\n", "3\n"), ("40 -70\n", "-30\n"))
    write("ref.py", ADD_PY)
    write("class/ann.py", "print(abs(sum(map(int, input().split()))))")
    write("tests/judge.yaml", "reference: ../ref.py" if as_setting else "")
    done = cli(
        "grade", "./tests", *BATCH, "-j1", "--explain", *([] if as_setting else ["--reference", "ref.py"])
    )
    assert done.json["submissions"][0]["counterexample"]["verdict"] == "WA"

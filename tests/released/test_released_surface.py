"""What the docs of a release showed is still offered. Additions pass; removals and changes fail."""

import json
import re
import typing

import pytest
import released_surface as surface

import judge

RELEASED = json.loads((surface.DATA / "surface.json").read_text())


def assert_still_callable(now, then):
    """Every call that worked means the same: so a new parameter is optional, and displaces none."""
    starred = {each["kind"] for each in now.values()}
    for name, each in then.items():
        if each["kind"].startswith("VAR_"):
            assert each["kind"] in starred, name
        else:
            assert each.items() <= now[name].items(), name
    before, after = ([n for n, each in side.items() if "POSITIONAL_" in each["kind"]] for side in (then, now))
    assert after[: len(before)] == before
    for name in now.keys() - then.keys():
        assert "default" in now[name] or now[name]["kind"].startswith("VAR_"), name


def test_names():
    assert set(RELEASED["names"]) <= set(judge.__all__) & set(dir(judge))
    assert [name for name in RELEASED["names"] if not hasattr(judge, name)] == []
    assert surface.command("--version").stdout == f"judge {judge.__version__}\n"


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_function(name):
    assert_still_callable(surface.parameters(getattr(judge, name)), RELEASED["functions"][name])


def test_options():
    assert typing.is_typeddict(judge.Options)
    assert set(RELEASED["options"]) <= judge.Options.__optional_keys__
    assert not judge.Options.__required_keys__


@pytest.mark.parametrize("name", RELEASED["methods"])
def test_methods(name):
    now = surface.methods(getattr(judge, name))
    for method, then in RELEASED["methods"][name].items():
        assert_still_callable(now[method], then)


def test_a_seed_gives_the_same_values():
    assert surface.random_values() == RELEASED["random_values"]


@pytest.mark.parametrize("path", RELEASED["records"])
def test_record(path):
    """Its fields are the keys of saved JSON. How it is constructed is no part of the API."""
    kind, then = surface.all_records()[path], RELEASED["records"][path]
    fields = list(surface.parameters(kind))
    assert set(then["fields"]) <= set(fields)
    for name in {"ok", "exit_code", "accepted", "holes"} & set(then["properties"]):
        assert hasattr(kind, name) or name in fields
    if then["is_tuple"]:  # Callers unpack these, so even one more field would break them.
        assert issubclass(kind, tuple) and fields == list(then["fields"])
    else:
        assert kind.__dataclass_params__.frozen


@pytest.mark.parametrize("name", RELEASED["verdicts"])
def test_verdict(name):
    verdict = judge.Verdict[name]
    assert verdict == name == str(verdict)
    assert [verdict.meaning, verdict.is_rejection] == RELEASED["verdicts"][name]


@pytest.mark.parametrize("name", RELEASED["errors"])
def test_error(name):
    kind, then = getattr(judge, name), RELEASED["errors"][name]
    assert issubclass(kind, Exception)
    assert [base for base in RELEASED["errors"] if issubclass(kind, getattr(judge, base))] == then["is_a"]
    assert kind("why").exit_code == then["exit_code"]


def test_an_invalid_input_says_where():
    error = judge.InvalidInputError("why", 3, 2, "a.in")
    assert (error.rule, error.line, error.case, error.file) == ("why", 3, 2, "a.in")


def test_commands_are_listed():
    listed = re.findall(r"^ +(\w+) ", surface.command("--help").stdout, re.MULTILINE)
    assert set(RELEASED["commands"]) <= set(listed)


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_command(name):
    now, then = surface.grammar(name), RELEASED["commands"][name]
    assert now["required"] <= then["required"]
    assert then["flags"].keys() <= now["flags"].keys()
    for flag, was in then["flags"].items():
        assert now["flags"][flag]["takes_value"] == was["takes_value"], flag
        assert set(was["choices"]) <= set(now["flags"][flag]["choices"] or was["choices"]), flag

"""How far the search goes beyond a few tests."""

import re

import pytest

from judge.core.input import Basis
from judge.core.program import Language, Program
from judge.core.rules import Rules
from judge.core.schema import Field, Keyword, Origin, Schema
from judge.core.statement import Statement
from judge.schema.parts.calls import ends
from judge.schema.parts.editing import between
from judge.schema.parts.formulas import constant
from judge.search.plan import Plan
from judge.search.strengthening.lookalikes import Lookalikes, has_grammar
from judge.search.strengthening.widening import likely_limits, widened

SEEN = Origin(Basis.SAMPLES, is_weak=True)


def program(source):
    return Program("a.c", "a.c", Language("c"), (("a.c", source.encode()),), "a.c", sources=("a.c",))


@pytest.mark.parametrize(
    ("low", "high", "origin", "limits", "wanted"),
    [
        (60, 120, SEEN, (), ("1", "10000")),
        (60, 85, SEEN, (100,), ("1", "98")),
        (60, 100, SEEN, (100,), ("1", "100")),
        (5, 8, SEEN, (2,), ("3", "100")),
        (-3, 8, SEEN, (), ("-100", "100")),
        (0, 1, SEEN, (), ("0", "1")),
        (5, 70_000, SEEN, (), ("1", "70000")),
        (5, 8, Origin(Basis.SAMPLES), (), ("5", "8")),
        (5, 8, Origin(Basis.STATEMENT), (), ("5", "8")),
    ],
)
def test_a_weak_range_grows_as_far_as_the_next_likely_limit(low, high, origin, limits, wanted):
    schema = Schema(parts=(Field("x", "integer", bounds=between(low, high, origin)),), basis=Basis.SAMPLES)
    assert tuple(str(constant(each)) for each in ends(widened(schema, limits, 1).parts[0].bounds)) == wanted


def test_a_limit_is_in_the_statement_or_in_several_programs_but_not_in_the_reference():
    programs = list(
        map(program, ("int a[80], h = 3600, i = 2;", "int b[80], h = 3600, j = 2;", "int c[55];"))
    )
    statement = Statement("s.md", legend="Ex07: read up to 20 numbers.")
    assert likely_limits(statement, program("int h = 60 * 60;"), programs) == {20, 80}


@pytest.mark.parametrize(
    ("known", "form"),
    [
        (('"foo"', '"foo bar" "baz"'), r'"[a-z]+( [a-z]+)*"( "[a-z]+( [a-z]+)*")*'),
        (("12/05/2020", "31/10/1999"), r"([0-2]\d|3[01])/(0[1-9]|10)/[12]\d\d\d"),
    ],
)
def test_lookalikes_keep_the_form_of_the_known_texts(known, form):
    letters = Keyword("alphabet", "".join(sorted(set("".join(known)))), SEEN)
    text = Field("text", "line", bounds=between(1, 60, SEEN), options=(letters,))
    schema, source = Schema(parts=(text,), basis=Basis.SAMPLES), Lookalikes(known)
    made = [
        each.read().decode()
        for each in source.inputs(None, Plan(Rules(schema=schema), None).request(source, 1))
    ]
    assert has_grammar(schema) and len(made) > 5
    assert [each for each in made if not re.fullmatch(form + "\n", each)] == []

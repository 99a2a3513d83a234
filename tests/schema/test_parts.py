"""A schema that is data reads, generates and prints as a written `read` does."""

import random

import pytest

from judge.core.errors import InvalidInputError, UsageError
from judge.core.input import Basis
from judge.core.rng import Rng
from judge.core.schema import (
    Bounds,
    Field,
    Formula,
    Framing,
    FramingStyle,
    Keyword,
    Let,
    Origin,
    Repeat,
    Rule,
    Schema,
    Total,
    Unique,
    Variants,
    When,
)
from judge.schema import framing
from judge.schema.parts.editing import between, bounds_of, renamed, with_bounds
from judge.schema.parts.formulas import constant, evaluator, with_names
from judge.schema.parts.printing import printed
from judge.schema.parts.wording import rules_of
from judge.schema.problem_module import load_schema
from judge.schema.sampling.generator import CaseRequest
from judge.schema.sampling.roles import Purpose, roles_in

N, M = Formula("n"), Formula("m")
COUNTED = Framing(FramingStyle.COUNT, 1, 3)


def integer(name, low, high, ends_line=True):
    return Field(name, "integer", bounds=between(low, high), ends_line=ends_line)


HEAD = (integer("n", 2, 6, False), integer("m", 1, 5))
RISING = Field("x", "integer", bounds=Bounds((Formula("x + 1"), Formula("0")), (Formula("99"),)))
PIECES = [
    (Field("a", "array", (N,), between(-9, "2 * n"), (Keyword("distinct"),)),),
    (Field("p", "permutation", (N,), options=(Keyword("first", 0),)),),
    (Field("s", "word", bounds=between(1, "n"), options=(Keyword("alphabet", "a\"'\\"),)),),
    (Field("g", "grid", (N, M), options=(Keyword("alphabet", ".#"),)),),
    (Field("edges", "tree", (N,), between(1, 9)),),
    (Field("z", "real", bounds=between(0, 2.5), options=(Keyword("decimals", 2),)),),
    (Repeat("range", (integer("l", 1, "n", False), integer("r", "l", "n")), M),),
    (Let("x", Formula("-inf")), Repeat("rising", (RISING,), M)),
    (
        Repeat("row", (integer("sum", 0, "i + 3"),), M, index="i"),
        Rule(Formula("sum(every_sum) <= 12"), "small"),
    ),
    (Repeat("key", (integer("k", 1, 30), Unique("k", Formula("k"))), N),),
    (Repeat("query", (Variants("kind", ("add", "pop"), ((integer("v", 1, "n"),), ())),), M),),
    (When(Formula("1 < m < 4"), (integer("c", 2, 9), Rule(Formula("is_prime(c)"), "c is a prime"))),),
    (
        Repeat("item", (integer("e", 1, 9, False),), None, between(0, 3), "0", ends_line=False),
        integer("f", 1, 9),
    ),
    (Repeat("entry", (integer("h", 1, 9),), None, between(0, 3), "0"),),
    (Total("sum(n)", N, between(0, 9)),),
]


def outcome(text, layout, read, preamble):
    try:
        return [case.text for case in framing.split(text, layout, read, preamble)]
    except InvalidInputError as error:
        return str(error)


@pytest.mark.parametrize("seed", range(len(PIECES)))
def test_the_printed_read_accepts_the_same_inputs(seed):
    rng = random.Random(seed)
    body = sum(dict.fromkeys([PIECES[seed], *rng.sample(PIECES, 2)]), ())
    schema = (
        Schema(COUNTED, parts=body, preamble=HEAD) if seed % 3 == 0 else Schema(COUNTED, parts=HEAD + body)
    )
    module, written, refused = load_schema(schema), {}, 0
    exec(printed(schema), written)
    for number in range(15):
        text = framing.join(module.generate(COUNTED, Rng(number), CaseRequest(size=4)), COUNTED)
        assert isinstance(outcome(text, *module.syntax(COUNTED)), list), text
        for place in [len(text), *rng.choices(range(len(text)), k=8)]:
            changed = text[:place] + rng.choice("0129 \n") + text[place + 1 :]
            found = outcome(changed, *module.syntax(COUNTED))
            assert found == outcome(changed, COUNTED, written["read"], written.get("preamble"))
            refused += isinstance(found, str)
    assert 10 < refused < 15 * 9


@pytest.mark.parametrize(
    "text",
    [
        "10**10**6",
        "9**9**9**9",
        "'a' * 10**12",
        "'%999999999999d' % 1",
        "__import__('os')",
        "n.real",
        "[n for n in a]",
        "1, 2",
        "1 # 2",
        "1)\nimport os\n(1",
        "(lambda: 1)()",
        "-" * 5000 + "1",
        "(" * 500 + "1" + ")" * 500,
        "1 // 0",
        "",
    ],
    ids=lambda text: text[:20],
)
def test_a_formula_is_only_modest_arithmetic(text):
    with pytest.raises(UsageError, match="no usable formula"):
        evaluator(text)


def test_formulas_mean_what_they_do_in_python():
    assert constant("2 * 10**5 - max(1, 3) // 2") == 199_999
    assert constant("n + 1") is None
    assert [evaluator("1 <= n < 3 or n in [7]")({"n": n}) for n in (0, 2, 3, 7)] == [False, True, False, True]
    assert with_names('"é n" == n and len(len)', {"n": "m", "len": "s"}) == '"é n" == m and len(s)'
    with pytest.raises(OverflowError):
        evaluator("2**n")({"n": 10**12})


def test_a_name_that_nothing_gives_is_refused():
    with pytest.raises(UsageError, match="'q'"):
        load_schema(Schema(parts=(integer("n", 1, "q"),)))


def test_sizes_are_known_without_probing():
    module = load_schema(Schema(parts=(*HEAD, Field("a", "array", (M,), between(1, "n")))))
    case = module.parse("3 2\n1 3\n")
    assert roles_in(case, module.syntax(Framing(), {"a": (1, 2)}).read) == {
        "n": Purpose.BOUND,
        "m": Purpose.SIZE,
    }
    assert module.draw(case)


def test_every_bound_is_reached_by_name():
    schema = Schema(COUNTED, parts=HEAD + sum((PIECES[at] for at in (2, 4, 13, 14)), ()))
    assert list(bounds_of(schema)) == ["cases", "n", "m", "s", "edges", "entry", "h", "sum(n)"]
    stated = between(2, 2e5, Origin(Basis.STATEMENT, "up to 200000"))
    for name in bounds_of(schema):
        changed = with_bounds(schema, name, stated)
        assert bounds_of(changed) == bounds_of(schema) | {name: stated}
        assert [origin.words for origin in rules_of(changed).values()] == ["up to 200000"]
    with pytest.raises(UsageError, match="edges"):
        with_bounds(schema, "edge", stated)


def test_renaming_reaches_every_formula():
    schema = Schema(COUNTED, parts=HEAD + PIECES[8] + PIECES[14])
    swapped = renamed(schema, {"n": "m", "m": "n", "sum": "b", "i": "j"})
    assert 'for j in r.repeat("row", n):' in printed(swapped) and "sum(every_b) <= 12" in printed(swapped)
    assert "sum(m)" in bounds_of(swapped)
    assert load_schema(swapped).split("1\n6 1\n3\n", COUNTED)
    for name in ("m", "a b", "if"):
        with pytest.raises(UsageError, match="cannot be the name"):
            renamed(schema, {"n": name})


def test_a_list_may_end_at_a_token_within_a_line():
    def read(r):
        for _ in r.repeat("item", (0, 5), until="="):
            r.word("w", (1, 5), newline=False)
        r.word("sum", (1, 5))

    for text in ("= ef\n", "ab cd = ef\n", "= x\n"):
        assert framing.parse_case(text, read).text == text
    with pytest.raises(InvalidInputError, match="the line ends before '='"):
        framing.parse_case("ab cd\n", read)

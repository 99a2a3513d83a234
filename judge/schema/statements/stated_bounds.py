"""Puts inequalities on a schema that is already there, by the names of its values."""

import re
from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import UsageError, did_you_mean
from judge.core.input import Basis
from judge.core.schema import (
    Bounds,
    Field,
    Formula,
    Keyword,
    Part,
    Repeat,
    Rule,
    Schema,
    Total,
    Variants,
    When,
)
from judge.core.text import one_line
from judge.schema.parts.calls import WORDS
from judge.schema.parts.editing import bounds_of, mapped, walk, with_bounds
from judge.schema.parts.formulas import constant, names_in, with_names
from judge.schema.parts.interpreting import interpreted
from judge.schema.statements.language.lexemes import plain
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Sense
from judge.schema.statements.layout.lines import LineItem, Stanza
from judge.schema.statements.rules.chains import chains_in, facts_of_chains
from judge.schema.statements.rules.constraints import summed
from judge.schema.statements.rules.facts import Certainty, Condition, Fact, Guarantee, Inequality, Promise
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary
from judge.schema.statements.rules.limits import LimitSolver, Side, sides_of

_LONGEST = 2000
_SINGLE_KINDS = ("integer", "real", *WORDS)
_ARRAY_OPTIONS = {Promise.DISTINCT: "distinct", Promise.RISING: "sorted", Promise.FALLING: "descending"}


def with_stated_bounds(schema: Schema, text: str) -> Schema:
    """Each end that the text bounds is replaced. Raises UsageError unless all of the text is understood."""
    if not schema.parts:
        raise UsageError("bounds can be stated only for a format that is inferred or read from a statement")
    glossary = glossary_of_schema(schema)
    names = frozenset(each.name for each in glossary.data)
    sentence = Sentence(f"${plain(text[:_LONGEST]).replace('$', '')}$", names)
    for symbol in (each for term in sentence.terms() for each in term.term.symbols):
        if not glossary.meant_by(symbol, sentence):
            hint = did_you_mean(symbol.whole, names) or f"; the values are {', '.join(sorted(names))}"
            raise UsageError(f"the bounds name '{symbol.whole}', which is no value with bounds{hint}")
    facts = list(facts_of_chains(sentence, glossary, Certainty.STATED))
    written = [replace(each, source=replace(each.source, basis=Basis.WRITTEN)) for each in facts if each]
    if len(text) > _LONGEST or len(written) < len(facts) or not _is_all_in(written, sentence):
        example = "write them as in 'n <= 2e5, 1 <= a <= 1e9'"
        raise UsageError(f"the bounds '{one_line(text)}' are not understood: {example}")
    return with_facts(schema, glossary, written)


def _is_all_in(facts: Sequence[Fact], sentence: Sentence) -> bool:
    sources = {each.source.words or sentence.text for each in facts}
    chains = [
        chain
        for chain in chains_in(sentence)
        if any(sentence.text[chain.start : chain.end] in each for each in sources)
    ]
    rest = [
        each
        for each in sentence.lexemes
        if not any(chain.start <= each.start < chain.end for chain in chains)
    ]
    return bool(chains) and all(
        each.sense in (Sense.COMMA, Sense.AND, Sense.OR) or each.text == ";" for each in rest
    )


def _kinds(schema: Schema) -> dict[str, str]:
    return {each.name: each.kind for each in walk(schema.preamble + schema.parts) if isinstance(each, Field)}


def glossary_of_schema(schema: Schema) -> Glossary:
    """Of the values that have bounds."""
    kinds, data = _kinds(schema), []
    for name in filter(str.isidentifier, bounds_of(schema)):
        kind = kinds.get(name, "integer")
        column = LineItem(name, length="" if kind in _SINGLE_KINDS else "many")
        type_ = DataType.WORD if kind in WORDS else DataType.REAL if kind == "real" else DataType.INTEGER
        data.append(Datum(column, Stanza((column,)), (column,), type=type_, spoken=name.replace("_", "")))
    return Glossary(data)


def with_facts(schema: Schema, glossary: Glossary, facts: Sequence[Fact]) -> Schema:
    steps = {each.name: 1e-6 if each.type is DataType.REAL else 1 for each in glossary.data}
    solver = LimitSolver(steps, lambda side: Formula("inf" if side.is_high else "-inf"))
    inequalities = [each for each in facts if isinstance(each, Inequality) and not each.is_on_a_sum]
    for fact in inequalities:
        solver.add(fact)
    named = {side for fact in inequalities for side, _ in sides_of(fact)}
    for name, bounds in solver.bounds().items():
        low, high = (
            [_spelt(each, glossary) for each in side if not each.text.endswith("inf")]
            for side in (bounds.low, bounds.high)
        )
        if low or high:
            schema = with_bounds(schema, name, _merged(name, bounds_of(schema)[name], low, high, named))
    conditions = [Formula(each.formula, each.source.origin) for each in facts if isinstance(each, Condition)]
    for each in solver.unsolved + conditions:
        schema = _with_check(schema, solver.last_of(each.text), Rule(_spelt(each, glossary), each.text))
    for stated in facts:
        if isinstance(stated, Guarantee):
            schema = _with_option(schema, stated)
        elif isinstance(stated, Inequality) and stated.is_on_a_sum:
            schema = _with_total(schema, stated, solver.last_of(stated.left), glossary)
    interpreted(schema.parts, schema.preamble)  # It refuses a name that is no value, such as `cases`.
    return schema


def _spelt(formula: Formula, glossary: Glossary) -> Formula:
    data = [glossary[name] for name in sorted(names_in(formula.text))]
    if many := [each.name for each in data if each.count]:
        raise UsageError(f"{many[0]} holds many values, so no rule can compare it with a later value")
    lengths = {each.name: f"len({each.name})" for each in data if each.type is DataType.WORD}
    text = re.sub(r"// ([A-Za-z]\w*)$", r"// max(1, \1)", with_names(formula.text, lengths))
    return replace(formula, text=text)


def _merged(name: str, old: Bounds, low: list[Formula], high: list[Formula], named: set[Side]) -> Bounds:
    """New limits on an end that was named replace its number. Old limits by other values stay."""
    sides, ends = [], []
    for is_high, before, new in ((False, old.low, low), (True, old.high, high)):
        is_replaced = bool(new) and Side(name, is_high) in named
        limits = {
            each.text: each
            for each in (*before, *new)
            if each in new or names_in(each.text) or not is_replaced
        }
        numbers = [each for each in limits.values() if not names_in(each.text)]
        sides.append([each for each in limits.values() if each not in numbers])
        ends.append(sorted(numbers, key=lambda each: constant(each.text), reverse=not is_high)[:1])
    if all(ends) and constant(ends[0][0].text) > constant(ends[1][0].text):
        least, most = ends[0][0], ends[1][0]
        if not _was_only_seen(least) and not _was_only_seen(most):
            raise UsageError(
                f"the bounds leave {name} no value: it is at least {least.text} and at most {most.text}"
            )
        ends = [[most if _was_only_seen(least) else least]] * 2
    return Bounds((*sides[0], *ends[0]), (*sides[1], *ends[1]))


def _was_only_seen(end: Formula) -> bool:
    return not end.origin or end.origin.basis is Basis.SAMPLES


def _with_total(schema: Schema, fact: Inequality, last: str, glossary: Glossary) -> Schema:
    amount = summed(fact.left)
    if not amount or names_in(fact.right) or fact.sign != "<=":
        raise UsageError(f"'{fact}' is not understood: a sum is bounded as in 'sum(n) <= 2e5'")
    formula = (
        Formula(fact.left) if _kinds(schema).get(amount) == "array" else _spelt(Formula(amount), glossary)
    )
    total = Total(fact.left, formula, Bounds((Formula("0"),), (Formula(fact.right, fact.source.origin),)))
    if not any(isinstance(each, Total) and each.name == total.name for each in walk(schema.parts)):
        return _with_check(schema, last, total)
    return with_bounds(schema, total.name, total.bounds)


def _with_option(schema: Schema, fact: Guarantee) -> Schema:
    if _kinds(schema).get(fact.names[0]) != "array" or fact.promise not in _ARRAY_OPTIONS:
        raise UsageError(f"the bounds cannot state that {fact}")
    option = Keyword(_ARRAY_OPTIONS[fact.promise], True, fact.source.origin)

    def change(each: object) -> object:
        if not isinstance(each, Field) or (each.name,) != fact.names:
            return each
        return replace(each, options=(*(one for one in each.options if one.name != option.name), option))

    return replace(schema, parts=mapped(schema.parts, change))


def _with_check(schema: Schema, name: str, check: Part) -> Schema:
    """Right after the value is read."""

    def longer(parts: tuple[Part, ...]) -> tuple[Part, ...]:
        pairs = (
            (each, check) if isinstance(each, Field) and each.name == name else (each,) for each in parts
        )
        return tuple(each for pair in pairs for each in pair)

    def change(each: object) -> object:
        if isinstance(each, Variants):
            return replace(each, bodies=tuple(map(longer, each.bodies)))
        return replace(each, body=longer(each.body)) if isinstance(each, Repeat | When) else each

    return replace(schema, parts=longer(mapped(schema.parts, change)), preamble=longer(schema.preamble))

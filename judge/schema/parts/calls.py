"""The call of `Reader` that each part stands for. Interpreting makes it, and printing writes it."""

from typing import NamedTuple

from judge.core.errors import UsageError
from judge.core.schema import Bounds, Field, Formula, Keyword, Repeat, Rule, Total, Unique, Variants
from judge.schema.parts.formulas import literal

NUMBERS = ("integer", "real", "array", "matrix", "points", "polygon", "intervals")
WORDS = ("word", "line", "brackets")
GRAPHS = ("tree", "parents", "graph")
MARKS = ("blank", "end_line", "cases")
_KINDS = (*NUMBERS, *WORDS, *GRAPHS, *MARKS, "permutation", "grid", "choice", "value")
_ALONG_A_LINE = ("integer", "real", "array", "permutation", "word", "brackets", "parents", "cases")
_POSITIONAL = ("alphabet", "pairs", "tags")


class ReaderCall(NamedTuple):
    """Each argument is the text of a formula."""

    method: str
    arguments: list[str]
    keywords: dict[str, str]


def ends(bounds: Bounds) -> tuple[str, str]:
    return _tightest("max", bounds.low) or "-inf", _tightest("min", bounds.high) or "inf"


def _tightest(pick: str, limits: tuple[Formula, ...]) -> str:
    texts = ", ".join(each.text for each in limits)
    return f"{pick}({texts})" if len(limits) > 1 else texts


def text_of(option: Keyword) -> str:
    return option.value.text if isinstance(option.value, Formula) else literal(option.value)


def call_of(part: Field | Rule | Unique | Total | Repeat | Variants) -> ReaderCall:
    if isinstance(part, Field):
        return _reading(part)
    if isinstance(part, Rule):
        return ReaderCall("require", [part.condition.text, literal(part.message)], {})
    name = literal(part.name)
    if isinstance(part, Unique):
        return ReaderCall("unique", [name, part.key.text], {})
    if isinstance(part, Total):
        return ReaderCall("total", [literal(part.amount.text), part.amount.text, ends(part.bounds)[1]], {})
    if isinstance(part, Variants):
        return ReaderCall("choice", [name, literal(part.tags)], {})
    if part.times:
        return ReaderCall("repeat", [name, part.times.text], {})
    if not part.bounds:
        raise UsageError(f"the loop {part.name} needs a count, or bounds on its rounds")
    keywords = {"until": literal(part.until)} | (
        {"newline": str(part.ends_line)} if part.until.strip() else {}
    )
    return ReaderCall("repeat", [name, "({}, {})".format(*ends(part.bounds))], keywords)


def _reading(field: Field) -> ReaderCall:
    kind, keywords = field.kind, {}
    if kind not in _KINDS or not all(option.name.isidentifier() for option in field.options):
        raise UsageError(f"{field.name}: there is no kind of value '{kind}' with such options")
    arguments = [] if kind in MARKS else [literal(field.name), *(size.text for size in field.sizes)]
    if field.bounds:
        low, high = ends(field.bounds)
        if kind in NUMBERS:
            arguments += [low, high]
        elif kind in WORDS:
            arguments.append(low if low == high else f"({low}, {high})")
        else:
            keywords["within" if kind == "value" else "weight"] = f"({low}, {high})"
    arguments += [text_of(option) for option in field.options if option.name in _POSITIONAL]
    keywords |= {option.name: text_of(option) for option in field.options if option.name not in _POSITIONAL}
    if field.ends_line if kind == "choice" else not field.ends_line and kind in _ALONG_A_LINE:
        keywords["newline"] = str(field.ends_line)
    return ReaderCall(kind, arguments, keywords)

"""Users' text as HTML: escaped, with the differing token marked and invisible characters shown."""

import functools
import re
import unicodedata
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from judge.text import printable

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_SYMBOLS = {" ": "·", "\t": "→", "\r": "␍", "\n": "↵"}
_SVG_ELEMENTS = frozenset(
    "svg g rect circle ellipse line polyline polygon path text tspan title desc defs marker".split()  # noqa: SIM905
)
_SVG_ATTRIBUTE = re.compile(
    r"viewBox|width|height|[xy][12]?|[crd][xy]|r|d|points|transform|opacity|id|orient|ref[XY]|marker[\w-]+"
    r"|(fill|stroke|font)(-[a-z]+)?|text-anchor|dominant-baseline|preserveAspectRatio"
)


def _visible(text: str, show_spaces: bool) -> str:
    def shown(found: re.Match[str]) -> str:
        character = found[0]
        if character in _SYMBOLS:
            return f'<span class="ws">{_SYMBOLS[character]}</span>' + "\n" * (character == "\n")
        if unicodedata.category(character)[0] in "CZ":
            return f'<span class="ctl">U+{ord(character):04X}</span>'
        return character

    return re.sub(r"[^!-~]" if show_spaces else r"[^ -~\n]| (?= {0,80}\n)", shown, str(escape(text)))


def marked(text: str, token: int | None, show_spaces: bool = False) -> Markup:
    if not text:
        return Markup('<span class="none">nothing</span>')
    if token is None:
        return Markup(_visible(text, show_spaces))
    found = next(
        (each for index, each in enumerate(re.finditer(r"[^ \t\r\n\f\v]+", text)) if index == token), None
    )
    if found is None:
        return Markup(_visible(text, show_spaces) + ' <mark class="none">ends here</mark>')
    before, own, after = (
        _visible(part, show_spaces) for part in (text[: found.start()], found[0], text[found.end() :])
    )
    return Markup(f"{before}<mark>{own}</mark>{after}")


def first_difference(expected: str, got: str) -> int | None:
    left, right = expected.split(), got.split()
    pairs = enumerate(zip([*left, None], [*right, None], strict=False))
    return next((index for index, (wanted, given) in pairs if wanted != given), None)


@functools.lru_cache(256)
def drawing(source: str) -> Markup:
    """An SVG reduced to plain shapes and text: a saved result or a problem may come from anyone."""
    from xml.etree import ElementTree

    try:
        if "<!ENTITY" in source or "<!DOCTYPE" in source:
            raise ValueError
        root = ElementTree.fromstring(source.strip())
    except (ElementTree.ParseError, ValueError):
        return Markup('<p class="muted">No drawing: {}</p>').format(printable(source[:300]))

    def written(element: ElementTree.Element, depth: int) -> str:
        name = element.tag.rpartition("}")[2]
        if name not in _SVG_ELEMENTS or (name == "svg") != (depth == 0) or depth > 40:
            return ""
        declarations = (part.partition(":") for part in element.get("style", "").split(";"))
        attributes = element.attrib | {key.strip(): value.strip() for key, _, value in declarations}
        safe = (
            f' {key}="{escape(value)}"'
            for key, value in attributes.items()
            if _SVG_ATTRIBUTE.fullmatch(key) and not re.search(r"(?i)\\|url\((?!#)", value)
        )
        inner = "".join(written(child, depth + 1) + str(escape(child.tail or "")) for child in element)
        return (
            f"<{name}{' role=img' * (depth == 0)}{''.join(safe)}>{escape(element.text or '')}{inner}</{name}>"
        )

    return Markup(written(root, 0))


def highlighted(text: str, name: str) -> Markup:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter

    text = printable(text)
    lexer = _lexer(name.rpartition(".")[2].lower())
    # Lexers are regular expressions, which a very long line can keep busy for minutes.
    if lexer is None or len(text) > 40_000 or max(map(len, text.split("\n"))) > 500:
        return escape(text)
    return Markup(highlight(text, lexer, HtmlFormatter(nowrap=True)))


@functools.cache
def _lexer(extension: str) -> "Lexer | None":
    from pygments.lexers import find_lexer_class_for_filename

    found = find_lexer_class_for_filename(f"main.{'cpp' if extension in ('c', 'h') else extension}")
    return found(stripnl=False) if found else None

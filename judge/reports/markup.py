"""Users' text as HTML: escaped, with the differing token marked and invisible characters shown."""

import functools
import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from judge.core.text import printable

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_SYMBOLS = {" ": "·", "\t": "→", "\r": "␍", "\n": "↵"}
_SVG_ELEMENTS = "svg g rect circle ellipse line polyline polygon path text tspan title desc defs marker"
_SVG_ATTRIBUTES = (
    "viewBox width height x y x1 y1 x2 y2 cx cy rx ry dx dy r d points transform opacity id class orient "
    "refX refY fill stroke text-anchor dominant-baseline preserveAspectRatio style"
)
_SVG_STYLES = (
    "fill fill-opacity stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin stroke-opacity "
    "opacity font font-size font-family font-weight font-style text-anchor dominant-baseline"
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


def with_marks(text: str, spans: Sequence[tuple[int, int]]) -> Markup:
    pieces, done = [], 0
    for start, end in spans:
        pieces.append(
            Markup("{}<mark>{}</mark>").format(printable(text[done:start]), printable(text[start:end]))
        )
        done = end
    return Markup().join([*pieces, printable(text[done:])])


def with_code(sentence: str) -> Markup:
    """What stands between backticks is set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(sentence)))))


def first_difference(expected: str, got: str) -> int | None:
    left, right = expected.split(), got.split()
    pairs = enumerate(zip([*left, None], [*right, None], strict=False))
    return next((index for index, (wanted, given) in pairs if wanted != given), None)


@functools.lru_cache(256)
def drawing(source: str) -> Markup:
    """An SVG reduced to plain shapes and text: a saved result or a problem may come from anyone."""
    import nh3  # Most pages have no drawing.

    if not re.match(r"\s*(<\?xml.*?>|<!--.*?-->|\s)*<svg", source[:2000], re.S):
        return Markup('<p class="muted">No drawing: {}</p>').format(printable(source[:300]))
    cleaned = nh3.clean(
        source,
        tags=set(_SVG_ELEMENTS.split()),
        attributes={"*": set(_SVG_ATTRIBUTES.split())},
        generic_attribute_prefixes={"fill-", "stroke-", "font-", "marker"},
        attribute_filter=lambda tag, name, value: None if re.search(r"(?i)\\|url\((?!#)", value) else value,
        filter_style_properties=set(_SVG_STYLES.split()),
        set_tag_attribute_values={"svg": {"role": "img"}},
    )
    return Markup(cleaned)


def highlighted(text: str, name: str) -> Markup:
    # Pygments is slow to load, and most pages show no source.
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
    from pygments.lexers import find_lexer_class_for_filename  # As above.

    found = find_lexer_class_for_filename(f"main.{'cpp' if extension in ('c', 'h') else extension}")
    return found(stripnl=False) if found else None

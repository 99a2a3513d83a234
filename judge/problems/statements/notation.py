"""Writes formulas, wherever they came from, in the one notation of a `Statement`."""

import re
import unicodedata

_CODE_OR_FORMULA = re.compile(
    r"`[^`\n]*`"
    r"|\\\((?P<round>.{1,2000}?)\\\)"
    r"|\\\[(?P<square>.{1,2000}?)\\\]"
    r"|(?<!\\)(?P<sign>\${6}|\${2,3})(?P<doubled>[^$]{1,2000}?)(?P=sign)"
    r"|(?<!\\)\$(?P<single>(?:\\\$|[^$\n]){1,2000}?)\$(?!\d)",
    re.DOTALL,
)
_SIGNS = str.maketrans(
    dict.fromkeys("≤≦⩽", " <= ")
    | dict.fromkeys("≥≧⩾", " >= ")
    | dict.fromkeys("⋅·×∗", " * ")
    | dict.fromkeys("…⋯⋮", " ... ")
    | {"≠": " != ", "−": "-", "∣": "|", "∑": " sum ", "，": ",", "＜": "<", "＞": ">"}
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u2060\u2061\u2062\u2063\ufeff\u00ad"))
_STYLED_LETTER = re.compile("[\U0001d400-\U0001d7ff\u2f00-\u2fdfℎﬀ-ﬄ０-９Ａ-Ｚａ-ｚ]")
_SCRIPTS = re.compile("(?P<up>[⁰¹²³⁴-⁹⁻⁺ⁿ]+)|[₀-₉₊₋ᵢⱼₖₘₙ]+")


def in_notation(text: str) -> str:
    """Rewrites the formulas of one line, or of one block."""
    text = _SCRIPTS.sub(_unicode_script, plain_letters(text).translate(_INVISIBLE))
    text = _CODE_OR_FORMULA.sub(_formula, text.replace("&lt;", "<").replace("&gt;", ">"))
    text = re.sub(r"(?<=\w)\$([_^](?:\w|\{[^{}$]*\}))", r"\1$", text)  # As from <var>a</var><sub>i</sub>.
    return re.sub(r"[^\S\n]+", " ", text).strip()


def plain_letters(text: str) -> str:
    """Mathematical italics, ligatures and full-width letters as ASCII; radicals as characters."""
    return _STYLED_LETTER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def script(mark: str, text: str) -> str:
    """A superscript (`^`) or a subscript (`_`)."""
    text = text.strip()
    if not text or (mark == "^" and text in ("st", "nd", "rd", "th")):
        return text
    return mark + (text if len(text) == 1 else "{" + text + "}")


def _unicode_script(found: re.Match[str]) -> str:
    return script("^" if found["up"] else "_", unicodedata.normalize("NFKC", found[0]).replace("−", "-"))


def _formula(found: re.Match[str]) -> str:
    if found.lastgroup is None:
        return found[0]
    from judge.problems.statements.tex import text_of_formula  # Slow to load, and plain text has no formula.

    rows = text_of_formula(" ".join(found[found.lastgroup].split())).translate(_SIGNS).split("\n")
    tidy = (re.sub(r" ?([_^]) ?| (?=,)", lambda each: each[1] or "", " ".join(row.split())) for row in rows)
    return "\n".join(row if re.fullmatch("`[^`]*`", row) else f"${row}$" for row in tidy if row)

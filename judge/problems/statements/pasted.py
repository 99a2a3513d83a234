"""Undoes what copying from a browser does to formulas: broken lines, repeats and flattened powers."""

import re

from judge.problems.statements.notation import plain_letters, script

# KaTeX puts a script on a line of its own. A subscript is followed by a line that looks empty.
_BROKEN_SCRIPT = re.compile(r"(?<=[\w)|]) \n([^\s][^\n]{0,20})\n(?:([\u200b\t]*\n) ?| )")
_BROKEN_UNEQUAL = re.compile("\n[\ue020\u0338]?\n=|\ue020\n?=|\u0338=")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\.\.\.|.", re.DOTALL)
_SAME = {"⋯": "…", "...": "…", "−": "-", "∣": "|", "·": "⋅", "∗": "*", r"\{": "(", r"\}": ")", r"\%": "%"}
_SAME |= {r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥", r"\ne": "≠", r"\neq": "≠", r"\lt": "<"}
_SAME |= {r"\cdot": "⋅", r"\times": "×", r"\dots": "…", r"\ldots": "…", r"\cdots": "…", r"\sum": "∑"}
_SAME |= {r"\gt": ">", r"\in": "∈", r"\min": "min", r"\max": "max", r"\leqslant": "⩽", r"\vdots": "⋮"}
_LONGEST_FORMULA, _MOST_TRIES = 100, 50_000
_RELATION = re.compile(r"[≤≥<>⩽]|\\[lg][et]")

_CODE_OR_FORMULA = r"`[^`\n]*`|\$[^$\n]*\$"
_BEFORE_BOUND = r"[≤≥<>⩽≦=⋅·×*]|exceeds?|exceeding|most|than|to|and|modulo|超过|大于|小于"
_FLAT_POWER = re.compile(
    rf"{_CODE_OR_FORMULA}"
    r"|(?P<error>(?:error|precision|accura|differ|误差)[^\n]{0,120}?(?<![\d^])10)"
    r" ?[-−] ?(?P<places>\d\d?)(?!\d)"
    rf"|(?:(?P<before>(?:{_BEFORE_BOUND}) ?[-−]? ?)|(?<![\w.,^{{])(?=\d+ ?(?:[≤<⩽≦]|\+ ?[79]\b)))"
    r"(?P<number>10(?:[2-9]|1[0-8]|100{1,5})|2(?:20|3[0-2]|6[0234]))(?![\d^]|[.,]\d| \d{3}|%)",
)


def unbroken(text: str) -> str:
    """Plain text with one copy of each formula, and each paragraph on one line."""
    text = _BROKEN_UNEQUAL.sub("≠", plain_letters(text))
    if re.search(r"[\w)] \n\S{1,6}\n[\u200b\t]*\n? ", text):
        for _ in range(2):  # A script may have a script.
            text = _BROKEN_SCRIPT.sub(lambda found: script("_" if found[2] else "^", found[1]), text)
        text = _without_repeats(text).replace(" \n", " ")
    else:
        text = _without_repeats(text)
    return _reflowed(text)


def _without_repeats(text: str) -> str:
    """A page holds a formula up to three times: as MathML, as TeX and as it is drawn."""
    signs, spans = "", []
    for token in _TOKEN.finditer(text):
        sign = _SAME.get(token[0], token[0])
        if not (sign.isspace() or sign in "^_{}\u200b" or sign.startswith("\\")):
            signs += sign
            spans += [token.span()] * len(sign)
    for copies in (3, 2):
        repeats = _repeats(text, signs, spans, copies)
        if any(_RELATION.search(kept) and len(kept) > 2 for _, _, kept in repeats):
            for start, end, kept in reversed(repeats):
                text = text[:start] + kept + text[end:]
            break
    return text


def _repeats(text: str, signs: str, spans: list[tuple[int, int]], copies: int) -> list[tuple[int, int, str]]:
    """Where the same signs stand several times with no space between, and the copy to keep."""
    found = []
    at, tries = 0, _MOST_TRIES
    while at < len(signs) and tries > 0:
        start, second = spans[at][0], at + _LONGEST_FORMULA
        while not _is_in_word(text, start - 1) and (second := signs.rfind(signs[at], at + 1, second)) > 0:
            length, tries = second - at, tries - 1
            if not signs.startswith(signs[at:second] * copies, at):
                continue
            cuts = [spans[at + length * copy][0] for copy in range(copies)]
            end = spans[at + length * copies - 1][1]
            end += text[cuts[-1] : end].count("{") - text[cuts[-1] : end].count("}")
            parts = [text[left:right] for left, right in zip(cuts, [*cuts[1:], end], strict=True)]
            if _is_in_word(text, end) or any(re.search(r"(?<!\\) $|\n\n$", part) for part in parts[:-1]):
                continue
            kept = max(reversed(parts), key=lambda part: len(re.findall(r"[\\^_]", part))).strip("\\\n ")
            found.append((start, end, f"${kept}$" if "\\" in kept else kept))
            at += length * copies - 1
            break
        at += 1
    return found


def _is_in_word(text: str, index: int) -> bool:
    return 0 <= index < len(text) and text[index].isascii() and text[index].isalnum()


def _reflowed(text: str) -> str:
    """Joins lines that a formula or the margin broke, and fences the lines that show an input's format."""
    lines: list[str] = []
    previous = ""
    for line in text.split("\n"):
        if (
            previous.strip()
            and line.strip()
            and "`" * 3 not in previous + line
            and _continues(previous, line)
        ):
            lines[-1] += line if re.match(r"[\s).,;:\]，。）、；-]", line) else " " + line
        else:
            lines.append(re.sub(r"^\s*[-*•·] (?=\D)", "", line))
        previous = line
    return "\n".join(lines)


def _continues(previous: str, line: str) -> bool:
    if re.match(r" [^\s*•-]|[，。）、；]", line) and not previous.endswith((":", ".")):
        return True
    if re.match(r"[),;\]]|[.:](?: [A-Za-z]|\s*$)|-th\b", line) and not previous.endswith(":"):
        return bool(re.search(r"[A-Za-z]{3}|[≤<]|\)", previous + line))
    if re.search(r"[.:!?。：；]\s*$", previous) or re.match(r"\s*[-*•] ", line):
        return False
    is_prose = len(re.findall(r"[A-Za-z]{3,}", previous)) >= 3
    is_open = previous.count("(") > previous.count(")")
    return is_open or (
        is_prose and (len(previous) > 60 or bool(re.match(r"[a-z]{2,}\b(?! ?[≤<=_])|\(", line)))
    )


def lacks_formulas(text: str) -> bool:
    """What MathJax 3 draws is not copied at all."""
    return not _RELATION.search(text) and bool(
        re.search(r"\w \([\s,]*\)|(?:integers?|整数)\s+[.,。，]", text)
    )


def with_powers(text: str) -> tuple[str, list[str]]:
    """Reads a bound of `105` as 10^5, unless the text shows powers elsewhere. Gives a doubt if it did."""
    if re.search(r"10\$?\^", text):
        return text, []
    read: dict[str, str] = {}

    def power(found: re.Match[str]) -> str:
        if found["error"]:
            return found["error"] + script("^", "-" + found["places"])
        if not found["number"]:
            return found[0]
        number, before = found["number"], found["before"] or ""
        base = "10" if number.startswith("10") else "2"
        meant = base + script("^", number.removeprefix(base))
        if base == "2" and not re.match("[≤<⩽≦]", before or "<"):
            return found[0]
        if not re.match("[⋅·×*]", before):  # Nobody writes 2⋅105 for 210.
            read[number] = meant
        return before + meant

    text = _FLAT_POWER.sub(power, text)
    readings = ", ".join(f"{number} as {meant}" for number, meant in read.items())
    doubt = f"pasting flattens powers, so some bounds are ambiguous: read {readings}"
    return text, [re.sub("[{}]", "", doubt)] if read else []

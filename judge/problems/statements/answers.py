"""What a statement says of answers: a tolerance, letter case, and whether several are right."""

import re

from judge.core.comparison import Comparison, ComparisonKind
from judge.core.statement import Statement

_SMALL_NUMBER = re.compile(
    r"(?:(?P<factor>\d) ?[*×⋅·] ?)?10\$?\^[{($ ]*[-−] ?(?P<power>\d\d?)"
    r"|(?P<plain>\b\d(?:\.\d+)?e-\d\d?\b|(?<![\d.])0\.0\d{0,15}[1-9]|(?<![\d.])0\.0[1-9])",
    re.IGNORECASE,
)
_ABOUT_ERROR = re.compile(r"error|precis|accura|toleran|differ|within|误差|精度|相差|誤差", re.IGNORECASE)
_DIGITS = re.compile(
    r"(?:at least|(?:accurate|correct|precise|accuracy|precision)(?: up)? (?:to|of)(?: within)?)"
    r" \$?(\d\d?)\$? (?:correct )?(?:decimal|digits after|places after|signs after)"
    r"|至少.{0,8}?(\d\d?)\$? ?位小数",
    re.IGNORECASE,
)
_ANY_CASE = re.compile(
    r"\b(?:print|output|answer|letter|word)[^.]{0,60}"
    r"\bin (?:any|arbitrary|either) (?:letter )?(?:case|register)\b"
    r"|case[- ]insensitive|大小写不敏感|不区分大小写|任意大小写",
    re.IGNORECASE,
)
_ANY_ANSWER = re.compile(
    r"(?<!not )(?<!n't )\b(?:print|output|then|find|report|give|write|accepts?)(?: out| just)? "
    r"(?:any|an arbitrary|either one|whichever)\b"
    r"(?! (?:case|letter|extra|leading|trailing|blank|space|other))"
    r"|\b(?:print|output|write|list)[^.]{0,80}\bin (?:any|(?:an )?arbitrary) order"
    r"|\b(?:print|output)[^.]{0,30}[—:] any\b"
    r"|\b(?:one|any)(?: of them)?(?: chosen)? arbitrarily|\b(?:choose|pick) any(?: one| of|\.)"
    r"|\bno requirement[^.]{0,60}\border|\border[^.]{0,40}\b(?:does not|doesn't) matter"
    r"|(?:multiple|several|many|more than one)[^.]{0,100}[, ] ?any(?: one| of|\.|$)"
    r"|\bany (?:one|of th\w+|such|valid|correct|optimal)\b[^.]{0,60}"
    r"\b(?:accepted|will do|considered correct|is fine)"
    r"|输出(?:其中)?的?任[意何一]|任意(?:输出|顺序)|任意?一[种个组][^。]{0,12}(?:即可|均可|都可)|どれを出力しても",
    re.IGNORECASE,
)
_INTERACTIVE = re.compile(r"\bis an interactive (?:problem|task)|是一道交互题|是交互题", re.IGNORECASE)
_FIXED_ANSWER = re.compile(
    r"(?<![\w^{])-1\b(?![.^]\d)"
    r"|\b(?:NO|No(?= *[`\"”.]| if)|IMPOSSIBLE|[Ii]mpossible(?=[`\"”]))\b(?: SOLUTION)?"
)


def stated_comparison(statement: Statement) -> Comparison:
    """The usual comparison, with the statement's tolerance and its rule on letter case."""
    ignore_case = any(map(_ANY_CASE.search, _sentences(statement.output)))
    for sentence in _sentences(statement.output, statement.notes, statement.constraints):
        if tolerance := _tolerance(sentence):
            is_absolute = re.search("absolute|绝对|絶対", sentence, re.IGNORECASE)
            is_relative = re.search("relative|相对|相対", sentence, re.IGNORECASE)
            absolute = tolerance if is_absolute or not is_relative else None
            relative = tolerance if is_relative or not is_absolute else None
            return Comparison(ComparisonKind.FLOAT, absolute, relative, ignore_case)
    return Comparison(ignore_case=ignore_case)


def words_on_any_answer(statement: Statement) -> str:
    """The sentence that allows several answers; empty if there is none."""
    ending = statement.legend.split("\n")[-2:]
    sentences = _sentences(statement.output) + [
        each for each in _sentences(*ending) if re.search(r"(?i)\b(?:print|output)\b|输出", each)
    ]
    return next(filter(_ANY_ANSWER.search, sentences), "")


def fixed_answers(statement: Statement) -> tuple[str, ...]:
    """The answers that say that there is no solution, such as `IMPOSSIBLE` and `-1`."""
    return tuple(dict.fromkeys(_FIXED_ANSWER.findall(statement.output)))


def is_interactive(statement: Statement) -> bool:
    return bool(_INTERACTIVE.search(statement.legend))


def _sentences(*texts: str) -> list[str]:
    return [each for text in texts for each in re.split(r"(?<=[.!?]) (?=[A-Z])|(?<=。)|\n", text) if each]


def _tolerance(sentence: str) -> float | None:
    if _ABOUT_ERROR.search(sentence) and (found := _SMALL_NUMBER.search(sentence)):
        return float(found["plain"] or f"{found['factor'] or 1}e-{found['power']}")
    found = _DIGITS.search(sentence)
    return float(f"1e-{found[1] or found[2]}") if found else None

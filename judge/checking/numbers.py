"""What the `numbers` checker compares in a text written for a person: its numbers, and the words that tell.

Words that every answer has alike are wording, which a program may choose for itself. The others are judged.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, groupby

from judge.checking.headers import answer_sections
from judge.checking.labels import possible_names
from judge.checking.streams import Span
from judge.core.comparison import Comparison, ComparisonKind
from judge.core.input import spool_of
from judge.core.problem import Test
from judge.core.rules import Rules
from judge.core.text import MIB, decode, one_line

# A sign that follows a digit, or a point that follows a letter, is punctuation: '3-4', 'No.5'.
_NUMBER = r"(?:(?<![0-9])[-+])?(?:[0-9]+(?:\.[0-9]+)?|(?<![0-9A-Za-z.])\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_MINUS = r"(?i)(?:[-\u2010-\u2015\u2212\uff0d]|\bminus\s)(?:(?:[A-Z]{0,2}[$£¥€₹₽]) ?)?(?=\.?[0-9])"
_WORD = r"[^\W\d_]+(?:['\u2019]t)?|[<>]=?|[!=]=|[^\w\s,.:;!?()\[\]{}'\"%$£¥€]"
_NAME = r"(?<=[A-Za-z_])[0-9]+\b(?!\.[0-9])"
_VERDICTS = frozenset(("yes", "no", "true", "false", "possible", "impossible", "<", ">", "<=", ">="))
_DENIAL = r"not|never|cannot|nan|inf|infinity|\w+n['\u2019]t"
_LETTERS = r"[^\W\d_]{2,}"
_CLAIM = r"(?im)[0-9] (?:is|are|was|ist|est|es) (?:an? |eine? |une? )?(?!the )([^\W\d_]{2,})[^0-9\n]*$"
"""What a line says of its last number, as in '7 is prime', is a result and no label."""
_UN = r"^(?:in|un|im|non|ir|il|dis)(?=\w{4})"
_ENOUGH_ANSWERS = 3
"""A word that so many different answers share is a label, whatever it looks like."""


def is_number(token: str) -> bool:
    return token[-1] in "0123456789"


def _tokens(text: str) -> list[str]:
    """Numbers, words and symbols. Only a single letter keeps its case."""
    found = re.findall(f"{_NUMBER}|{_WORD}", re.sub(_MINUS, "-", text))
    return [token.lower() if len(token) > 1 else token for token in found]


def _words(text: str) -> list[str]:
    return [token for token in _tokens(text) if not is_number(token)]


def has_numbers(span: Span) -> bool:
    return any(re.search(rb"[0-9]", chunk) for chunk in span.chunks())


def judged_tokens(
    expected: Span, got: Span, rule: Comparison, skips_names: bool = False
) -> tuple[list[bytes], list[bytes]]:
    """What counts of an answer and of an output. `skips_names` passes over the output's 'num1' and 'cm2'."""
    answer, output = decode(expected.read()), decode(got.read())
    if rule.wording is None:
        rule = _learned(rule, _cases(expected, None))
    wanted, given = _tokens(answer), _tokens(re.sub(_NAME, "", output) if skips_names else output)
    own, printed = (Counter(token for token in each if not is_number(token)) for each in (wanted, given))
    # The answer's very words in another order are no wording of one's own.
    judged = set(own) if own == printed else own.keys() - set(rule.wording or ())
    judged |= {*rule.telling_words, *(word for word in own + printed if re.fullmatch(_DENIAL, word))}
    for one, other in ((own, printed), (printed, own)):
        judged |= {word for word in one if word not in other and re.sub(_UN, "", word) in other}
    if not _VERDICTS.isdisjoint(own):
        judged |= _VERDICTS - set(rule.wording or ())
    # 'Alice 3' reads like 'Sum 3', so a program may leave the word out, but not put another name there.
    lacking = {name for name in rule.possible_names if name in own and name not in printed}
    if lacking and possible_names(output) - own.keys() - set(rule.wording or ()):
        judged |= lacking
    left, right = (
        [each.encode() for each in side if is_number(each) or each in judged] for side in (wanted, given)
    )
    return left, right


def with_wording(rules: Rules, tests: Iterable[Test]) -> Rules:
    """The rules, with a `numbers` checker told which words the tests' answers share."""
    rule = rules.checker.comparison
    if rule.kind != ComparisonKind.NUMBERS or rule.wording is not None:
        return rules
    answered = [test for test in tests if test.has_answer]
    answers = (Span.whole(spool_of(test.answer)) for test in answered)
    cases = [case for answer in answers if answer.size <= MIB for case in _cases(answer, rules.header)]
    if not cases:
        return rules
    learned = _learned(rule, cases, _names_given(answered))
    return replace(rules, checker=replace(rules.checker, comparison=learned))


def wording_doubts(rules: Rules) -> list[str]:
    if not (names := rules.checker.comparison.possible_names):
        return []
    return [
        f"too few answers show whether these words are labels or results: {one_line(', '.join(names), 200)}. "
        "A program may leave one out, but not replace it. Add tests, or list the labels as `wording`"
    ]


def _names_given(tests: list[Test]) -> set[str]:
    """The names that every answer takes from its input. They are data, though all answers share them."""
    names: set[str] | None = None
    for test in tests:
        given, answer = (decode(spool_of(file).read(0, MIB)) for file in (test.input, test.answer))
        lines = (re.findall(_LETTERS, line) for line in answer.splitlines())
        found = {word for line in lines for word in line if word[0].isupper() or len(line) == 1}
        found &= {*re.findall(_LETTERS, given), *test.args} if found else set()
        if not (names := found if names is None else names & found):
            break
    return {name.lower() for name in names or ()}


def _cases(answer: Span, template: str | None) -> list[tuple[str, str]]:
    """Each case's header and body."""
    if found := answer_sections(answer, template):
        parts = map(found[1].parts, range(len(found[1])))
        return [(decode(header), decode(body.read())) for header, body in parts]
    return [("", decode(answer.read()))]


def _learned(rule: Comparison, cases: list[tuple[str, str]], names: Iterable[str] = ()) -> Comparison:
    bodies = {body.strip() for _, body in cases}
    numbered = {body for body in bodies if re.search("[0-9]", body)}
    phrasings = {_phrasing(body) for body in numbered}
    counts = [Counter(each) for each in phrasings]
    words = set(chain.from_iterable(phrasings))
    wording = {word for word in words if all(count[word] == counts[0][word] for count in counts)}
    if len({tuple(word for word in each if word in wording) for each in phrasings}) > 1:
        wording = set()  # Their order tells.
    if len(numbered) == 1:  # With nothing to compare, only what leads up to a number is surely a label.
        lines = chain.from_iterable(body.splitlines() for body in numbered)
        closing = (word for line in lines for word in _words(re.split("[0-9]", line)[-1]) if word.isalpha())
        wording -= {*closing, *_VERDICTS}
    wording -= {*names, *(word.lower() for body in numbered for word in re.findall(_CLAIM, body))}
    lone = (found[0] for body in bodies - numbered if len(found := _words(body)) == 1)
    unnumbered = (set(_words(body)) for body in bodies - numbered)
    wording -= {word for each in unnumbered if each <= wording for word in each}  # Or any words would pass.
    wording -= {word.lower() if len(word) > 1 else word for word in rule.telling_words}
    telling = {*words, *lone} - wording
    doubtful = possible_names("\n".join(numbered)) & wording if len(numbered) < _ENOUGH_ANSWERS else set()
    wording |= {word for header, _ in cases for word in _words(header)} - telling
    free, judged, unsure = (tuple(sorted(each)) for each in (wording, telling, doubtful))
    return replace(rule, wording=free, telling_words=judged, possible_names=unsure)


def _phrasing(body: str) -> tuple[str, ...]:
    """Its words, without repeats of a line or of the whole: a longer list is no other wording."""
    lines = [line for line, _ in groupby(filter(None, map(_words, body.splitlines())))]
    text = "".join(f"{word} " for line in lines for word in line)
    period = f" {text}{text}".find(f" {text}", 1)
    return tuple(text[:period].split())

"""Sorts a statement's passages into its sections and samples, by their headings."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from judge.core.statement import Sample
from judge.problems.statements.passages import Passage, UnreadableError


class SectionRole(Enum):
    LEGEND = auto()
    INPUT = auto()
    OUTPUT = auto()
    CONSTRAINTS = auto()
    NOTES = auto()
    SAMPLES = auto()
    SAMPLE_INPUT = auto()
    SAMPLE_ANSWER = auto()
    SAMPLE_PAIR = auto()
    """Two columns, pasted as one."""
    CREDITS = auto()


# These match a heading in lower case, without its spaces, marks and number.
_SAMPLE = "(?:sample|example|样例|示例|サンプル)"
_FORMAT = "(?:s|format|specification|description|data|格式|描述|说明|要求|形式)?"
_HEADINGS = {
    SectionRole.LEGEND: "(?:problem|task)?(?:statement|description)|problem|task|legend|background|story"
    "|(?:题目|问题)?(?:描述|背景)|题意|問題文?",
    SectionRole.INPUT: f"(?:the)?(?:input|输入|入力){_FORMAT}|inputandoutput",
    SectionRole.OUTPUT: f"(?:the)?(?:output|输出|出力){_FORMAT}",
    SectionRole.CONSTRAINTS: "(?:input)?(?:constraints?|limits|restrictions)"
    "|subtasks?|scoring|partialscores?|子任务"
    "|(?:数据|评测用例)(?:范围|规模|约定|限制|说明)(?:[与和及](?:约定|提示|范围|说明))?|限制(?:与约定)?|(?:入力の)?制約|制限",
    SectionRole.NOTES: f"notes?|hints?"
    f"|{_SAMPLE}?explanation(?:(?:of|for)(?:the)?{_SAMPLE}s?(?:input|output)?)?"
    "|interaction|说明|提示|说明提示|(?:输入输出)?样例(?:输入输出)?(?:解释|说明)",
    SectionRole.SAMPLES: f"{_SAMPLE}s?(?:tests?|cases?|inputandoutput)?|输入输出样例|入出力例",
    SectionRole.SAMPLE_INPUT: f"{_SAMPLE}(?:input|输入|入力)|(?:input|输入){_SAMPLE}|入力例",
    SectionRole.SAMPLE_ANSWER: f"{_SAMPLE}(?:output|输出|出力)|(?:output|输出){_SAMPLE}|出力例|expectedoutput"
    "|outputfor(?:the)?sampleinput|入力例に対する出力例?",
    SectionRole.SAMPLE_PAIR: "sampleinputsampleoutput|standardinputstandardoutput|inputoutput",
    SectionRole.CREDITS: "source|author|recommend|categories|tags|题目来源|来源",
}
_HEADING = re.compile("|".join(f"(?P<{role.name}>{words})" for role, words in _HEADINGS.items()))
_MARKS = re.compile(r"copy|复制|[\s\d#*_=$:：【】\[\]()（）/\\|-]")
_HEADING_WITH_TEXT = re.compile(r"\s*(【[^】]{2,12}】|[^:：]{2,20}[:：])\s*(\S.*)")
_STREAM = re.compile(r"\s*(?:standard (?:in|out)put|std(?:in|out)|\w+\.(?:txt|in|out))\s*$", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z]{2,}|[\u3040-\u9fff]{1,2}")
_OPENING = re.compile(r"[A-Z][a-z]+(?= )|[\u3040-\u9fff]{1,2}")
_IN_SAMPLES = (SectionRole.SAMPLE_INPUT, SectionRole.SAMPLE_ANSWER, SectionRole.SAMPLE_PAIR)


@dataclass
class SortedPassages:
    title: str = ""
    prose: dict[SectionRole, list[Passage]] = field(
        default_factory=lambda: {role: [] for role in SectionRole}
    )
    samples: list[Sample] = field(default_factory=list)
    has_bare_samples: bool = False
    """Whether the samples are lines of text, and no blocks."""
    doubts: list[str] = field(default_factory=list)


def role_of(line: str) -> SectionRole | None:
    """What a line announces, if it is a heading."""
    found = _HEADING.fullmatch(_MARKS.sub("", line.lower())) if len(line) < 80 else None
    return SectionRole[found.lastgroup] if found and found.lastgroup else None


def sections_of(passages: list[Passage]) -> SortedPassages:
    sections = SortedPassages(_title(passages))
    runs = _runs(passages)
    for role, body in runs:
        if role not in _IN_SAMPLES:
            sections.prose[role] += body
    in_blocks: list[Sample] = []
    bare: list[Sample] = []
    for (role, body), (next_role, next_body) in zip(
        runs, [*runs[1:], (SectionRole.CREDITS, [])], strict=True
    ):
        if role is SectionRole.SAMPLE_PAIR:
            body, next_body = _columns(body, sections)
        elif (role, next_role) != (SectionRole.SAMPLE_INPUT, SectionRole.SAMPLE_ANSWER):
            continue
        given, answer = ([each for each in part if each.is_block] for part in (body, next_body))
        if _is_description(body) and _is_description(next_body):
            if in_blocks or bare:
                raise UnreadableError("it holds several problems; keep one of them")
            sections.prose[SectionRole.NOTES] += body + next_body  # A translation.
        elif given and answer:
            printed = _data(answer[:1]).partition("\nHint\n")[0].rstrip("\n")  # A hint may lie in the block.
            in_blocks.append(Sample(_data(given[:1]), printed + "\n" * bool(printed)))
            sections.prose[SectionRole.NOTES] += next_body[next_body.index(answer[0]) + 1 :]
        elif _data(body) and _data(next_body) and not given and not answer:
            bare.append(Sample(_data(body), _data(_without_explanation(next_body, sections))))
    sections.samples = list(dict.fromkeys(in_blocks or bare))
    sections.has_bare_samples = not in_blocks
    return sections


def _title(passages: list[Passage]) -> str:
    """The first heading, or else the first line, that comes before every section."""
    top = []
    for passage in passages:
        if role_of(passage.text) or passage.is_block:
            break
        top += [passage] if passage.text.strip() else []
    first = next((each for each in top if each.is_heading), top[0] if top else Passage(""))
    return first.text.strip("# ") if len(first.text) < 80 and not first.text.startswith("Score") else ""


def _runs(passages: list[Passage]) -> list[tuple[SectionRole, list[Passage]]]:
    """Each heading's role, with the passages under it."""
    runs: list[tuple[SectionRole, list[Passage]]] = [(SectionRole.LEGEND, [])]
    seen: set[SectionRole] = set()
    for passage, following in zip(passages, [*passages[1:], Passage("")], strict=False):
        current, body = runs[-1]
        role = None if passage.is_block or _STREAM.match(following.text) else role_of(passage.text)
        rest = []
        if role is None and not passage.is_block and (found := _HEADING_WITH_TEXT.match(passage.text)):
            named = role_of(found[1])
            if (named is SectionRole.CONSTRAINTS or found[1].startswith("【")) and current not in _IN_SAMPLES[
                :1
            ]:
                role, rest = named, [Passage(found[2])]
        if role in (SectionRole.INPUT, SectionRole.OUTPUT):
            is_numbered = bool(re.search(r"\d|copy|复制", passage.text, re.IGNORECASE))
            if (
                is_numbered
                or current is SectionRole.SAMPLES
                or current in _IN_SAMPLES
                or {role, SectionRole.OUTPUT} <= seen
            ):
                role = SectionRole.SAMPLE_INPUT if role is SectionRole.INPUT else SectionRole.SAMPLE_ANSWER
        if role is SectionRole.CONSTRAINTS and re.search(r"\d", passage.text) and not rest:
            rest = [passage]  # "Subtask 1" says whose the next lines are.
        if role is None and passage.is_heading and (current in _IN_SAMPLES or current is SectionRole.CREDITS):
            role, rest = SectionRole.NOTES, [passage]
        if role is None:
            body.append(passage)
            continue
        if role is SectionRole.LEGEND and not seen:
            runs[0] = (SectionRole.CREDITS, body)  # The site's menus.
        seen.add(role)
        runs.append((role, rest))
    return runs


def _is_description(body: list[Passage]) -> bool:
    first = next((each for each in body if each.text.strip()), Passage(""))
    about_data = re.search(r"\b(?:line|integers?|print|output)\b|整数|一行", first.text, re.IGNORECASE)
    return not first.is_block and len(_WORD.findall(first.text)) >= 4 and bool(about_data)


def _data(body: list[Passage]) -> str:
    lines = [line.rstrip() for each in body for line in each.text.replace("\xa0", " ").split("\n")]
    text = "\n".join(line for line in lines if line not in ("Copy", "复制")).strip("\n")
    return text + "\n" if text else ""


def _columns(body: list[Passage], sections: SortedPassages) -> tuple[list[Passage], list[Passage]]:
    """Parts an input from its answer, if there is one gap or only one place to do so."""
    text = "\n".join(each.text for each in body).strip("\n\t")
    halves = text.split("\n") if text.count("\n") == 1 else re.split(r"\n(?:[ \t]*\n)+|\n\t", text)
    if len(halves) == 2:
        given, answer = ([Passage(line) for line in half.split("\n")] for half in halves)
        return given, answer
    sections.doubts.append("a sample is left out: put one blank line between its input and its answer")
    return [], []


def _is_in(word: str, output: str) -> bool:
    """Whether the Output section names it as an answer, and not only begins a sentence with it."""
    return bool(re.search(rf"(?<![.!?] )(?<!^){re.escape(word)}\b", output))


def _without_explanation(body: list[Passage], sections: SortedPassages) -> list[Passage]:
    """In plain text, only its wording tells an explanation from the answer before it."""
    lines = [each.text for each in body if each.text.strip() not in ("Copy", "复制")]
    lines = "\n".join(lines).strip("\n").split("\n")
    output = " ".join(each.text for each in sections.prose[SectionRole.OUTPUT])
    known = set(_WORD.findall(lines[0]))
    for number, line in enumerate(lines):
        words = _WORD.findall(line)
        is_sentence = len(words) >= 3 or (len(words) >= 1 and line.endswith((".", ",", ":", "。")))
        if is_sentence and words[0] not in known and " ".join(words[:3]) not in output and len(known) < 4:
            # A formula breaks a pasted line, so the sentence may have begun on an earlier one.
            openings = (
                place
                for place, each in enumerate(lines[: number + 1])
                if (word := _OPENING.match(each)) and word[0] not in known and not _is_in(word[0], output)
            )
            end = next(openings, number)
            sections.prose[SectionRole.NOTES] += map(Passage, lines[end:])
            sections.doubts.append(f"a sample's answer is taken to end before '{lines[end][:30].strip()}'")
            return [Passage(each) for each in lines[:end]]
    return body

"""Takes out of an output what the program printed to ask for input.

Only text that stands right before a read can be a prompt. Before the first read, all of it is, since it
cannot depend on the input. Later, an answer may stand there too, so a line must also look like a request.
"""

import bisect
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

_LONGEST = 300
_VERBS = (
    r"enter|input|type|give|insert|choose|select|provide|press|write|read|guess|tell me|key in|"
    r"digite|informe|insira|ingres[ae]|introdu[czc]\w+|entrez|saisi\w+|inseris\w+|geben sie|gib|podaj|"
    r"masukkan|nh[aậ]p|введите"
)
_REQUEST = re.compile(
    rf"\W*((please|pls|now|then|and|next|kindly|bitte|por favor)\W+)*(({_VERBS})\b|请|输入)", re.I
)
_OPEN_END = re.compile(r"([:?>=\N{FULLWIDTH COLON}\N{FULLWIDTH QUESTION MARK}]|\.\.\.)\s*$")
_AFTER_ANSWER = re.compile(rf"(?<=[0-9])[.!]?\s*(?=(please|{_VERBS})\b)|(?<=[0-9][.!]) +(?=\w.*\?)", re.I)
_FAREWELL = re.compile(r"press (any key|enter|return|<enter>)\b[^\n]{0,40}\s*\Z", re.I)


class Read(NamedTuple):
    printed: int
    """How many bytes the program had printed when it asked for input."""
    is_opening: bool
    """Whether there is input, and it had been given none of it yet."""


class _Piece(NamedTuple):
    text: str
    is_prompt: bool = False


def without_prompts(output: bytes, reads: Sequence[Read], answer: bytes) -> list[bytes]:
    """The output without its prompts; then, for a second look, with those that may be part of an answer.

    'Case 1: ' or a heading can be printed before a read. Such a line is kept only if the answer has it.
    """
    pieces = list(_pieces(output, reads))
    prompts = {piece.text for piece in pieces if piece.is_prompt}
    if not prompts:
        return [output]
    wanted = _decoded(answer)
    lines = sorted({line.strip() for line in wanted.split("\n")})
    has_more = any(piece.text.strip() for piece in pieces if not piece.is_prompt)
    # A label leads up to a result, so it is neither a bare value nor what the answer ends with.
    leading = {
        each
        for each in prompts
        if has_more and not _is_value(each) and not wanted.rstrip().endswith(each.strip())
    }
    labels = {each for each in leading if _begins_a_line(each, lines)}
    labelled = [_Piece(piece.text) if piece.text in labels else piece for piece in pieces]
    readings = [_joined(each, keeps_gaps) for each in (pieces, labelled) for keeps_gaps in (False, True)]
    if leading == prompts and all(
        each.strip() in wanted for each in prompts
    ):  # The answer was made with them.
        readings.append(_decoded(output))
    return [text.encode("utf-8", "surrogateescape") for text in dict.fromkeys(readings)]


def _decoded(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _begins_a_line(prompt: str, sorted_lines: list[str]) -> bool:
    words = prompt.strip()
    place = bisect.bisect_left(sorted_lines, words)
    line = sorted_lines[place] if place < len(sorted_lines) else ""
    return line == words if prompt.endswith("\n") else line.startswith(words)


def _pieces(output: bytes, reads: Sequence[Read]) -> Iterator[_Piece]:
    start, known = 0, dict[str, str]()
    for read in reads:
        lines = re.findall(r"[^\n]*\n|[^\n]+", _decoded(output[start : read.printed]))
        start = read.printed
        pieces = (
            [_Piece(line, bool(line.strip())) for line in lines]
            if read.is_opening
            else _between(lines, known)
        )
        if len(known) < 100:
            known |= {piece.text.strip(): piece.text for piece in pieces if piece.is_prompt}
        yield from pieces
    rest = _decoded(output[start:])
    # getchar() finds the newline that scanf left, so this prompt comes before no read.
    farewell = _FAREWELL.search(rest, max(0, len(rest) - _LONGEST))
    yield _Piece(rest[: farewell.start()] if farewell else rest)
    if farewell:
        yield _Piece(farewell[0], True)


def _between(lines: list[str], known: dict[str, str]) -> list[_Piece]:
    """What was printed between two reads: perhaps an answer, then perhaps a prompt or a menu."""
    last = max((index for index, line in enumerate(lines) if line.strip()), default=None)
    cut = None if last is None else _prompt_start(lines[last], known)
    if last is None or cut is None:
        return [_Piece("".join(lines))]
    first = last
    while not cut and first and _is_menu_line(lines[first - 1], known):
        first -= 1
    menu = [_Piece(line, bool(line.strip())) for line in lines[first:last]]
    prompt = [_Piece(lines[last][:cut]), _Piece(lines[last][cut:], True)]
    return [_Piece("".join(lines[:first])), *menu, *prompt, _Piece("".join(lines[last + 1 :]))]


def _is_menu_line(line: str, known: dict[str, str]) -> bool:
    words = line.strip()
    return (
        not words
        or (words in known and not _is_value(words))
        or _REQUEST.match(line, 0, _LONGEST) is not None
    )


def _is_value(text: str) -> bool:
    return re.fullmatch(r"[-+.\s]*[0-9][-+0-9.\s]*", text) is not None


def _prompt_start(line: str, known: dict[str, str]) -> int | None:
    """Where on this line the request for input begins, if it holds one."""
    words = line.strip()
    if _is_value(words):
        return None
    if words in known or _REQUEST.match(line, 0, _LONGEST):
        return 0
    for prompt in sorted(known, key=len, reverse=True):  # An answer that lacks its newline runs into it.
        if len(prompt) > 3 and words.endswith(prompt) and not _is_value(prompt):
            return line.rindex(prompt)
    if after_answer := _AFTER_ANSWER.search(line, max(0, len(line) - _LONGEST)):
        return after_answer.end()
    if len(line) > _LONGEST:
        return None
    return 0 if _OPEN_END.search(line) or any(_is_alike(line, prompt) for prompt in known.values()) else None


def _is_alike(line: str, prompt: str) -> bool:
    """As 'Second number' is like 'First number'."""
    words, earlier = line.lower().split(), prompt.lower().split()
    is_laid_out_alike = len(words) == len(earlier) and line.endswith("\n") == prompt.endswith("\n")
    return is_laid_out_alike and len(words) > 1 and sum(map(str.__ne__, words, earlier)) == 1


def _joined(pieces: list[_Piece], keeps_gaps: bool) -> str:
    """Blank lines next to a prompt only set it off, so they go with it, unless `keeps_gaps`."""
    runs = [
        (is_prompt, "".join(piece.text for piece in run))
        for is_prompt, run in groupby(pieces, key=lambda piece: piece.is_prompt)
    ]
    kept: list[str] = []
    for index, (is_prompt, text) in enumerate(runs):
        if is_prompt:
            continue
        if index and not (keeps_gaps and any(kept)):
            text = re.sub(r"\A\s*\n", "", text)
        if index + 1 < len(runs) and not keeps_gaps:
            body = text.rstrip()
            text = body and body + "".join(text[len(body) :].partition("\n")[:2])
        kept.append(text)
    return "".join(kept)

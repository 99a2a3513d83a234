"""Takes out of an output what the program printed to ask for input.

A prompt stands right before a read, and says nothing of the input. All that comes before the first read is
one. Later, a line must repeat a prompt, be left open as 'Next: ' is, or be printed whatever the input is.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

_LONGEST = 300
_MOST_BUFFERED = 1 << 17
_OPEN = r"(?:[:?>=\N{FULLWIDTH COLON}\N{FULLWIDTH QUESTION MARK}]+|\.\.\.)"
_OPEN_END = re.compile(_OPEN + r"\s*$")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_FRAGMENT = re.compile(rf"[^\n]{{1,{_LONGEST}}}?{_OPEN}[ \t]*\n?|>+ *|{_LINE.pattern}")
_AFTER_RESULT = re.compile(r"(?<=[0-9])(?:([.!] +)|\s+|(?=[A-Z]))(?=[^\W\d])")
_FAREWELL = re.compile(r"press (any key|enter|return|<enter>)\b[^\n]{0,40}\s*\Z", re.I)
# An answer file shows no reads, so only its wording can tell a prompt from a label such as 'Sum: '.
_RECORDED = re.compile(
    r"(?im)^(?:(?:(?:enter|please|(?:type|input|give) (?:an?|the|your|in|me)|digite|informe|insira|"
    r"ingres[ae]|introdu[czc]\w+|entrez|inserisci|geben sie|podaj|masukkan|введите) |请输入)"
    rf"[^\n]{{1,80}}?{_OPEN}[ \t]*\n?)+"
)

IsConstant = Callable[[str], bool]
"""Whether the program prints this text on other inputs too."""


class _Piece(NamedTuple):
    text: str
    is_prompt: bool = False


def without_prompts(
    output: str, reads: Sequence[int], answer: str, is_constant: IsConstant, may_buffer: bool = False
) -> list[str]:
    """The ways to read an output apart from its prompts, the likeliest first; none if it has no prompt.

    `reads` says how much had been printed at each read, beginning with the first. A program that keeps its
    output in a buffer hides that. 'Case 1: ' can be printed before a read, and is kept if the answer has it.
    """
    found = [list(_PromptFinder(output, answer, is_constant).pieces(reads))]
    if may_buffer and max(len(output), len(answer)) <= _MOST_BUFFERED:
        found.append(_constant_fragments(output, answer, is_constant))
    # A label leads up to a result, so it is neither a bare value nor what the answer ends with.
    parts = [*_LINE.findall(answer.rstrip())[:-1], *_FRAGMENT.findall(answer.rstrip())[:-1]]
    leading, readings = {part.strip() for part in parts if not _is_value(part)}, []
    for pieces in reversed(found):
        prompts = {piece.text for piece in pieces if piece.is_prompt}
        has_more = any(piece.text.strip() for piece in pieces if not piece.is_prompt)
        labels = {each for each in prompts if has_more and each.strip() in leading}
        labelled = [_Piece(piece.text) if piece.text in labels else piece for piece in pieces]
        if prompts:
            readings += [_joined(each, gaps) for each in (labelled, pieces) for gaps in (False, True)]
    return list(dict.fromkeys(readings))


def without_recorded_prompts(answer: str) -> str:
    """An answer that was made by a program that asks for its input, without those requests."""
    return _RECORDED.sub("", answer)


def _is_value(text: str) -> bool:
    return bool(re.search(r"[0-9]", text)) and not re.search(r"[^\W\d]", text)


def _form(line: str) -> str:
    """'Number 1' and 'Number 2' are one prompt."""
    return re.sub(r"[0-9]+", "0", line.strip())


class _PromptFinder:
    def __init__(self, output: str, answer: str, is_constant: IsConstant) -> None:
        self._output, self._answer, self._is_constant = output, answer, is_constant
        self._times = Counter(line.strip() for line in output.split("\n"))
        self._known: set[str] = set()

    def pieces(self, reads: Sequence[int]) -> Iterator[_Piece]:
        for index, (start, end) in enumerate(pairwise([0, *reads])):
            lines = _LINE.findall(self._output, start, end)
            pieces = self._between(lines) if index else [_Piece(line, bool(line.strip())) for line in lines]
            if len(self._known) < 100:
                self._known |= {
                    _form(text) for text, is_prompt in pieces if is_prompt and not _is_value(text)
                }
            yield from pieces
        rest = self._output[reads[-1] :]
        # getchar() finds the newline that scanf left, so this prompt comes before no read.
        farewell = _FAREWELL.search(rest, max(0, len(rest) - _LONGEST))
        yield _Piece(rest[: farewell.start()] if farewell else rest)
        if farewell:
            yield _Piece(farewell[0], True)

    def _between(self, lines: list[str]) -> list[_Piece]:
        """What was printed between two reads: perhaps an answer, then perhaps a prompt or a menu."""
        last = max((index for index, line in enumerate(lines) if line.strip()), default=None)
        if last is None or len(lines[last]) > _LONGEST:
            return [_Piece("".join(lines))]
        if _form(lines[last]) not in self._known and all(map(self._is_fixed, lines[: last + 1])):
            return [_Piece(line, bool(line.strip())) for line in lines]
        if (cut := self._prompt_start(lines[last])) is None:
            return [_Piece("".join(lines))]
        first = last
        while not cut and first and _form(lines[first - 1]) in {"", *self._known}:
            first -= 1
        menu = [_Piece(line, bool(line.strip())) for line in lines[first:last]]
        prompt = [_Piece(lines[last][:cut]), _Piece(lines[last][cut:], True)]
        return [_Piece("".join(lines[:first])), *menu, *prompt, _Piece("".join(lines[last + 1 :]))]

    def _is_fixed(self, line: str) -> bool:
        """Whether it is no result: a program that has prompted before prints it whatever the input is."""
        words = line.strip()
        if not words or _form(words) in self._known:
            return True
        return (
            bool(self._known)
            and not _is_value(words)
            and words not in self._answer
            and self._is_constant(words)
        )

    def _prompt_start(self, line: str) -> int | None:
        """Where on this line the request for input begins, if it holds one."""
        words = line.strip()
        if _is_value(words):
            return None
        if _form(words) in self._known:
            return 0
        for prompt in sorted(self._known, key=len, reverse=True):  # An answer that lacks its newline.
            if len(prompt) > 3 and words.endswith(prompt):
                return line.rindex(prompt)
        if not _OPEN_END.search(line):
            # After a result in every round, it would be a line too many.
            return 0 if self._times[words] == 1 and self._is_fixed(words) else None
        result = _AFTER_RESULT.search(line)
        return result.end() if result and (result[1] or line[: result.start()] in self._answer) else 0


def _constant_fragments(output: str, answer: str, is_constant: IsConstant) -> list[_Piece]:
    """Where the reads are hidden, a prompt is any fixed text that some result follows."""
    pieces: list[_Piece] = []
    has_result = False
    for text in reversed(_FRAGMENT.findall(output)):
        words = text.strip()
        is_result = _is_value(words) or words in answer
        pieces.append(_Piece(text, has_result and not is_result and is_constant(words)))
        has_result = has_result or bool(words)
    return pieces[::-1]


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

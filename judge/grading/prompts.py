"""Judges what a program prints apart from its prompts."""

import functools
import os
import re
from collections.abc import Iterator
from dataclasses import replace

from judge.checking.output_checker import OutputChecker
from judge.checking.prompts import without_prompts, without_recorded_prompts
from judge.core.comparison import FailureKind, Finding
from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.programs.observer import Observation, Observer

_BUFFERING_LANGUAGES = ("pascal", "ruby", "perl", "haskell", "ocaml", "rust")
_OWN_BUFFER = re.compile(rb"\.tie\s*\(|(Print|Buffered|Stream|New)Writer|BufferedOutputStream|_IOFBF")
_INTEGER = re.compile(rb"(?<![\w.])[0-9]{1,18}\b(?!\.)")
_WORD = re.compile(rb"[A-Za-z]+")


def check_without_prompts(
    observer: Observer, given: Input, run: Observation, checking: OutputChecker
) -> tuple[Finding, Spool, OutputChecker]:
    """The best finding, with the output and the answer that gave it. The output as printed is tried first."""
    tried, fault = [], None
    for output, against in _readings(observer, given, run, checking):
        try:
            finding = against.check(output)
        except ProblemError as error:  # A checker need not cope with prompts.
            fault = error
            continue
        if finding.verdict is Verdict.AC and finding.credit in (None, 1):
            return finding, output, against
        tried.append((finding, output, against))
    if fault and not any(output is not run.output for _, output, _ in tried):
        raise fault

    def merit(each: tuple[Finding, Spool, OutputChecker]) -> tuple[float, ...]:
        finding, output, against = each
        is_whole = not any(failure.kind is FailureKind.STRUCTURE for failure in finding.failures[:1])
        scored = finding.verdict is Verdict.AC, finding.credit or 0, finding.verdict is Verdict.PE
        return *scored, is_whole, -finding.wrong_cases, against is not checking, output is not run.output

    return max(tried, key=merit)


def _readings(
    observer: Observer, given: Input, run: Observation, checking: OutputChecker
) -> Iterator[tuple[Spool, OutputChecker]]:
    yield run.output, checking
    if not observer.runner.can_observe:
        raise ProblemError("--ignore-prompts needs Linux with ptrace, to see when a program reads")
    for output in outputs_without_prompts(observer, given, run, checking.answer):
        yield output, checking
    answer = _text(checking.answer.read())
    if (plain := without_recorded_prompts(answer)) != answer and plain.strip():
        against = checking._replace(answer=_spool(plain))
        for output in outputs_without_prompts(observer, given, run, against.answer) or [run.output]:
            yield output, against


def outputs_without_prompts(observer: Observer, given: Input, run: Observation, answer: Spool) -> list[Spool]:
    """The limits were judged on the ordinary run. A second one only shows where in its output it read."""
    output, stdin = run.outcome.stdout.read(), given.read()
    paced = observer.observe(given, cut_off=2 * observer.seconds + 1, expected_bytes=answer.size, paced=True)
    # A program that counts on one read() giving it everything goes astray when it is fed by the token.
    again = paced.outcome.stdout.read()
    shared = len(output) if again == output else len(os.path.commonprefix([output, again]))
    reads = [read for read in paced.outcome.reads if read.printed <= shared]
    opening = max((read.printed for read in reads if stdin.strip() and not read.consumed), default=0)
    places, done = [len(_text(output[:opening]))], opening
    for read in reads:
        if read.printed > done:
            places.append(places[-1] + len(_text(output[done : read.printed])))
            done = read.printed

    @functools.cache
    def other_outputs() -> list[str]:
        seconds = min(observer.seconds, 2)
        runs = (
            observer.observe(replace(given, stdin=each), cut_off=seconds, paced=True)
            for each in _varied(stdin)
        )
        return [_text(each.output.read()) for each in runs if each.verdict is not Verdict.TLE]

    @functools.cache
    def is_constant(words: str) -> bool:
        return bool(other_outputs()) and all(words in other for other in other_outputs())

    program = observer.program
    may_buffer = program.language.id in _BUFFERING_LANGUAGES or any(
        _OWN_BUFFER.search(content) for name, content in program.files if name in program.sources
    )
    # Behind a buffer a label passes for a prompt, which would be a false cause where the flag is not given.
    may_buffer = may_buffer and observer.rules.ignore_prompts
    readings = without_prompts(_text(output), places, _text(answer.read()), is_constant, may_buffer)
    return [_spool(each) for each in readings]


def _varied(stdin: bytes) -> set[bytes]:
    """Inputs of the same layout and other values. The first number stays, since it is often a count."""
    if word := _WORD.search(stdin):
        stdin = _WORD.sub(word[0], stdin)
    numbers = list(_INTEGER.finditer(stdin))
    if not numbers:
        return {stdin}
    first, start = int(numbers[0][0]), numbers[0].end() if len(numbers) > 1 else 0
    values = (first, first + 1, max(int(each[0]) for each in numbers))
    return {stdin[:start] + _INTEGER.sub(b"%d" % value, stdin[start:]) for value in values}


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _spool(text: str) -> Spool:
    return Spool(text.encode("utf-8", "surrogateescape"))

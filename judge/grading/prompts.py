"""Judges what a program prints apart from its prompts."""

import dataclasses
import os

from judge.checking.dispatch import Judging
from judge.checking.prompts import Read, without_prompts
from judge.checking.streams import Span
from judge.core.comparison import Finding
from judge.core.errors import ProblemError
from judge.core.rules import Checker
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.programs.observer import Observation
from judge.sandbox.runner import Runner


def outputs_without_prompts(runner: Runner, run: Observation, answer: Spool) -> list[Spool]:
    """The limits were judged on the ordinary run. A second one only shows where in its output it read."""
    command, output = run.command, run.outcome.stdout.read()
    paced = runner.run(dataclasses.replace(command, paced=True, cpu_seconds=2 * command.cpu_seconds + 1))
    # A program that counts on one read() giving it everything goes astray when it is fed by the token.
    again = paced.stdout.read()
    shared = len(output) if again == output else len(os.path.commonprefix([output, again]))
    has_input = not Span.whole(command.stdin).is_blank()
    reads = [
        Read(read.printed, is_opening=has_input and read.consumed == 0)
        for read in paced.reads
        if read.printed <= shared
    ]
    return [Spool(text) for text in without_prompts(output, reads, answer.read())]


def check_without_prompts(
    runner: Runner, run: Observation, checker: Checker, judging: Judging
) -> tuple[Finding, Spool]:
    if not runner.can_observe:
        raise ProblemError("--ignore-prompts needs Linux with ptrace, to see when a program reads")
    rejections = []
    for output in outputs_without_prompts(runner, run, judging.answer):
        finding = judging.check(checker, output)
        if finding.verdict is Verdict.AC:
            return finding, output
        rejections.append((finding, output))
    return min(
        rejections,
        key=lambda each: (each[0].verdict is not Verdict.PE, each[0].failures[0].kind.is_structural),
    )

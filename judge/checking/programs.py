"""Checker and interactor programs, under the ICPC or the testlib protocol."""

import dataclasses
import math
import re

from judge.checking import testlib
from judge.core import text
from judge.core.comparison import Finding
from judge.core.errors import ProblemError
from judge.core.input import Content, Input
from judge.core.rules import Checker, CheckerProtocol, CheckerScores
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.programs.observer import Partner
from judge.programs.problem_programs import ProblemObserver
from judge.sandbox.causes import cause_with_stderr
from judge.sandbox.facts import Command, Outcome
from judge.sandbox.runner import Runner

_VERDICTS = {
    CheckerProtocol.ICPC: {42: Verdict.AC, 43: Verdict.WA},
    CheckerProtocol.TESTLIB: {0: Verdict.AC, 1: Verdict.WA, 7: Verdict.AC}
    | dict.fromkeys((2, 4, 8), Verdict.PE),
}
_FEEDBACK = ("judgemessage", "teammessage", "judgeerror", "score", "score_multiplier", "presentation_error")
# Runtimes exit with 1 on an uncaught exception, which is testlib's code for a wrong answer.
_UNCAUGHT = re.compile(rb"^(Traceback \(most recent call last\):|Exception in thread \"|Node\.js v\d)", re.M)


class Validator:
    def __init__(self, runner: Runner, checker: Checker) -> None:
        assert checker.program
        self.checker = checker
        self._role = "interactor" if checker.interactive else "checker"
        self._observer = ProblemObserver(runner, checker.program, self._role, checker.seconds)
        self._is_icpc, self._verdicts = checker.protocol == CheckerProtocol.ICPC, _VERDICTS[checker.protocol]
        self.acceptance = tuple(code for code, verdict in self._verdicts.items() if verdict is Verdict.AC)

    def _call(self, test_input: Spool, answer: Spool, output: Spool | None) -> tuple[Input, tuple[str, ...]]:
        """What the program is given, and the files that it may write. An interactor is given no output."""
        files: dict[str, Content] = {"input": test_input, "answer": answer}
        if self._is_icpc:
            files["feedback/"] = b""
            args = ["input", "answer", "feedback/"]
            collect = tuple(f"feedback/{name}.txt" for name in _FEEDBACK)
        else:
            files |= {"output": output} if output else {}
            args, collect = ["input", "output", "answer"], () if output else ("output",)
        stdin = output if output and self._is_icpc else Spool()
        return Input(stdin, (*args, *self.checker.args), tuple(files.items())), collect

    def partner(self, test_input: Spool, answer: Spool) -> Partner:
        given, collect = self._call(test_input, answer, None)
        return Partner(self._observer.command(given, collect=collect), self.acceptance)

    def check(self, test_input: Spool, answer: Spool, output: Spool) -> Finding:
        given, collect = self._call(test_input, answer, output)
        seen = self._observer.observe(given, collect=collect)
        return self.read(seen.outcome, seen.command)

    def read(self, outcome: Outcome, command: Command) -> Finding:
        """Raises ProblemError unless the program ended in one of its protocol's ways."""
        checker = self.checker

        def feedback(name: str) -> str:
            return text.decode(outcome.files.get(f"feedback/{name}.txt", Spool()).read(0, 4000)).strip()

        stderr = text.decode(outcome.stderr).strip()
        score = None if outcome.stopped or self._is_icpc else testlib.read_score(outcome.exit_code, stderr)
        stderr = text.clip(stderr, 4000)
        if score:
            return self._testlib_score(score, stderr)
        verdict = None if outcome.stopped else self._verdicts.get(outcome.exit_code)
        if verdict is None or (outcome.exit_code == 1 and _UNCAUGHT.search(outcome.stderr)):
            cause = self._observer.build.plain_message(cause_with_stderr(outcome, command).encode())
            if self._is_icpc and outcome.exit_code == 0:
                cause += " (the icpc protocol needs 42 or 43)"
            raise self._fault(f"{cause}\n{feedback('judgeerror') or feedback('judgemessage')}".strip())
        message, team_message = feedback("judgemessage") or stderr, feedback("teammessage")
        finding = Finding(verdict, message=message, team_message=team_message, staff_only=True)
        if not self._is_icpc:
            return finding
        if verdict is Verdict.WA and feedback("presentation_error"):  # Our exported validators write it.
            return dataclasses.replace(finding, verdict=Verdict.PE)
        if verdict is Verdict.WA or checker.scores == CheckerScores.IGNORED:
            return finding
        if checker.scores == CheckerScores.REQUIRED and "feedback/score.txt" not in outcome.files:
            raise self._fault("accepted the output, but wrote no score.txt")
        if "feedback/score_multiplier.txt" in outcome.files:
            if "feedback/score.txt" in outcome.files:
                raise self._fault("wrote both score.txt and score_multiplier.txt")
            if checker.full_points is None:
                raise self._fault("wrote score_multiplier.txt for a test whose score has no maximum")
            return dataclasses.replace(finding, credit=self._number(feedback("score_multiplier"), 1))
        return self._scored(finding, feedback("score")) if "feedback/score.txt" in outcome.files else finding

    def _testlib_score(self, score: testlib.Score, message: str) -> Finding:
        finding, full = Finding(Verdict.AC, message=message, staff_only=True), self.checker.full_points
        if score.is_partial:  # _pc takes whole numbers, so on a scale of 1 it could only say all or nothing.
            scale = 100 if full is None or full == 1 else full
            finding = dataclasses.replace(finding, credit=self._number(score.written, scale) / scale)
        else:
            finding = self._scored(finding, score.written)
        return finding if finding.credit in (1, None) else dataclasses.replace(finding, verdict=Verdict.WA)

    def _scored(self, finding: Finding, written: str) -> Finding:
        full = self.checker.full_points
        if full is None:
            return dataclasses.replace(finding, points=self._number(written, math.inf, -math.inf))
        return dataclasses.replace(finding, credit=self._number(written, full) / full)

    def _number(self, written: str, most: float, least: float = 0) -> float:
        try:
            value = float(written)
        except ValueError:
            value = math.nan
        if not math.isfinite(value) or not least <= value <= most:
            advice = (
                f" from {least:g} to {most:g}; `full_points` sets the scale" if math.isfinite(most) else ""
            )
            raise self._fault(f"gave the score '{text.one_line(written)}', which is not a number{advice}")
        return value

    def _fault(self, what: str) -> ProblemError:
        return ProblemError(f"the {self._role} {self._observer.program.name} {what}")

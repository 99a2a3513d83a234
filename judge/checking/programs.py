"""Checker and interactor programs, under the ICPC or the testlib protocol."""

import math
from dataclasses import replace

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

_ICPC_VERDICTS = {42: Verdict.AC, 43: Verdict.WA}
_FEEDBACK = ("judgemessage", "teammessage", "judgeerror", "score", "score_multiplier", "presentation_error")
_OWN_NAMES = ("input", "answer", "feedback")


class CheckerProgram:
    """A built checker or interactor, in a worker."""

    def __init__(self, runner: Runner, checker: Checker) -> None:
        assert checker.program
        if checker.program.defect:
            raise ProblemError(checker.program.defect)
        self.checker, self._is_icpc = checker, checker.protocol == CheckerProtocol.ICPC
        role = "interactor" if checker.interactive else "checker"
        self._observer = ProblemObserver(runner, checker.program, role, checker.seconds)

    def _call(self, test_input: Spool, answer: Spool, output: Spool | None) -> tuple[Input, tuple[str, ...]]:
        """What the program is given, and the files that it may write. An interactor is given no output."""
        # A candidate's file must never pass for the answer, or for a score.
        submitted = (
            each for each in self.checker.submitted if each[0].split("/")[0].lower() not in _OWN_NAMES
        )
        files: dict[str, Content] = {**dict(submitted), "input": test_input, "answer": answer}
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
        acceptance = (42,) if self._is_icpc else (0, testlib.POINTS_EXIT)
        return Partner(self._observer.command(given, collect=collect), acceptance)

    def check(self, test_input: Spool, answer: Spool, output: Spool) -> Finding:
        def ask(judged: Spool) -> Finding:
            given, collect = self._call(test_input, answer, judged)
            seen = self._observer.observe(given, collect=collect)
            return self._said(seen.outcome, seen.command)

        finding = ask(output)
        if self.checker.full_points != 0 or finding.points is None:
            return finding
        # A test that is worth nothing gives the points no scale, so the answer's own are the measure.
        is_enough = finding.points >= (ask(answer).points or 0)
        return replace(finding, verdict=Verdict.AC if is_enough else Verdict.WA, points=None)

    def read(self, outcome: Outcome, command: Command) -> Finding:
        """What an interactor said."""
        finding = self._said(outcome, command)
        return replace(finding, points=None) if self.checker.full_points == 0 else finding

    def _said(self, outcome: Outcome, command: Command) -> Finding:
        """Raises ProblemError unless the program ended in one of its protocol's ways."""
        written = {
            name: text.decode(file.read(0, 4000)).strip()
            for name in _FEEDBACK
            if (file := outcome.files.get(f"feedback/{name}.txt")) is not None
        }
        code, stderr = outcome.exit_code, text.decode(outcome.stderr).strip()
        message = written.get("judgemessage") or text.clip(stderr, 4000)
        finding = Finding(
            Verdict.AC, message=message, team_message=written.get("teammessage", ""), staff_only=True
        )
        if not (outcome.stopped or self._is_icpc) and (score := testlib.read_score(code, stderr)):
            return self._by_testlib(finding, score)
        verdict = _ICPC_VERDICTS.get(code) if self._is_icpc else testlib.read_verdict(code, stderr)
        if verdict is None or outcome.stopped:
            cause = self._observer.build.plain_message(cause_with_stderr(outcome, command).encode())
            if self._is_icpc and code == 0:
                cause += " (the icpc protocol needs 42 or 43)"
            raise self._fault(
                f"{cause}\n{written.get('judgeerror') or written.get('judgemessage', '')}".strip()
            )
        finding = replace(finding, verdict=verdict)
        return self._by_icpc(finding, written) if self._is_icpc else finding

    def _by_icpc(self, finding: Finding, written: dict[str, str]) -> Finding:
        checker, scores = self.checker, written.keys() & {"score", "score_multiplier"}
        if scores and checker.is_strict and finding.verdict is Verdict.WA:
            raise self._fault(f"rejected the output, but wrote {min(scores)}.txt")
        if scores and checker.is_strict and checker.scores == CheckerScores.IGNORED:
            raise self._fault(f"wrote {min(scores)}.txt for a test in a pass-fail group")
        if finding.verdict is Verdict.WA and written.get(
            "presentation_error"
        ):  # Ours write it, once exported.
            return replace(finding, verdict=Verdict.PE)
        if finding.verdict is Verdict.WA or checker.scores == CheckerScores.IGNORED:
            return finding
        if checker.scores == CheckerScores.REQUIRED and "score" not in scores:
            raise self._fault("accepted the output, but wrote no score.txt")
        if len(scores) == 2:
            raise self._fault("wrote both score.txt and score_multiplier.txt")
        if "score_multiplier" in scores:
            if checker.full_points is None:
                raise self._fault("wrote score_multiplier.txt for a test whose score has no maximum")
            return self._scored(finding, written["score_multiplier"], 1)
        return self._scored(finding, written["score"], checker.full_points) if scores else finding

    def _by_testlib(self, finding: Finding, score: testlib.Score) -> Finding:
        if score.is_partial and self.checker.is_strict:
            raise self._fault(f"uses _pc({score.written}), whose scale a package does not state; use quitp")
        finding = self._scored(finding, score.written, score.scale(self.checker.full_points))
        return finding if finding.credit in (1, None) else replace(finding, verdict=Verdict.WA)

    def _scored(self, finding: Finding, written: str, full: float | None) -> Finding:
        """With a share of the `full` points, or else with the points themselves."""
        try:
            value = float(written)
        except ValueError:
            value = math.nan
        if math.isfinite(value) and not full:
            return replace(finding, points=value)
        if full and 0 <= value <= full:
            return replace(finding, credit=value / full)
        source = (
            "the package gives this test that scale"
            if self.checker.is_strict
            else "`full_points` sets the scale"
        )
        scale = f" from 0 to {full:g}; {source}" if full else ""
        raise self._fault(f"gave the score '{text.one_line(written)}', which is not a number{scale}")

    def _fault(self, what: str) -> ProblemError:
        return ProblemError(f"the {self._observer.duty} {self._observer.program.name} {what}")

"""One built candidate under a problem's rules, in a worker. Verdicts are decided here."""

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.checking.built_in import count_cases
from judge.checking.dispatch import Judging
from judge.core import text
from judge.core.comparison import Failure, FailureKind, Finding
from judge.core.errors import ProblemError
from judge.core.input import Input, spool_of
from judge.core.program import Program
from judge.core.results.grade import TestResult
from judge.core.rules import Checker, Rules
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.programs.observer import Observation, Observer, Partner
from judge.sandbox.runner import Runner

if TYPE_CHECKING:
    from judge.checking.programs import Validator

KEPT_OUTPUT = 4000


class Trial(Observer):
    kept_stderr: int | None = None
    """How much of standard error a result keeps, where the usual is too little."""

    def __init__(
        self,
        runner: Runner,
        rules: Rules,
        program: Program,
        peers: Sequence[str] = (),
        *,
        reference: Program | None = None,
        explains: bool = False,
    ) -> None:
        """With `explains`, further runs are spent on naming a rejection's case and its cause."""
        super().__init__(runner, rules, program, peers)
        self._reference, self._explains = reference, explains

    def test(
        self, given: Input, answer: Spool, checker: Checker | None = None, cut_off: float | None = None
    ) -> tuple[TestResult, Spool]:
        """The result and the output. With `cut_off`, that is the time limit, with no second chance."""
        name, checker, given = given.origin or "input", checker or self.rules.checker, given.opened()
        judging = self._judging(checker, given, answer)
        try:
            interactor = self._interactor(checker)
            partner = interactor.partner(spool_of(given.stdin), answer) if interactor else None
            room = 32 * text.MIB if partner else answer.size
            run = self.observe(given, cut_off=cut_off, expected_bytes=room, partner=partner)
        except ProblemError as error:
            return TestResult.unrun(name, str(error)), Spool()
        try:
            if interactor and partner:
                finding, output = self._judge_dialogue(run, interactor, partner, judging), run.output
            else:
                finding, output = self._judge(run, checker, judging)
        except ProblemError as error:
            finding, output = Finding.of_run(Verdict.JE, str(error)), run.output
        result = self._result(name, run, finding, answer)
        if not finding.verdict.is_rejection:
            return result, output
        if self.mend_build():
            return self.test(given, answer, checker, cut_off)
        return self._explained(result, run, checker, judging, output), output

    def unjudged(self, given: Input) -> tuple[TestResult, Spool]:
        """For an input with no answer. AC then only says that the run ended well."""
        run = self.observe(given)
        finding = Finding.of_run(run.verdict, run.message) if run.verdict else Finding(Verdict.AC)
        result = self._result(given.origin or "input", run, finding, Spool())
        if run.verdict:
            judging = self._judging(Checker(), given, Spool())
            result = self._explained(result, run, Checker(), judging, Spool())
        return result, run.output

    def _interactor(self, checker: Checker) -> "Validator | None":
        if not checker.interactive:
            return None
        from judge.checking.programs import Validator  # Few problems need it, and every start would pay.

        return Validator(self.runner, checker)

    def _explained(
        self, result: TestResult, run: Observation, checker: Checker, judging: Judging, output: Spool
    ) -> TestResult:
        from judge.grading.causes import Rejection, file_cause, with_cause

        if not self._explains:
            return with_cause(result, None if run.outcome.input_read else file_cause(self, run))
        result = with_cause(result, Rejection(self, run, result, checker, judging, output).cause())
        return dataclasses.replace(result, expected=excerpt(judging.answer), output=excerpt(output))

    def _judging(self, checker: Checker, given: Input, answer: Spool) -> Judging:
        judging = Judging(self.runner, self.rules, spool_of(given.stdin), answer)
        if self._explains or checker.function:
            if self._reference:
                judging.reference = lambda data: self._reference_output(
                    dataclasses.replace(given, stdin=data)
                )
            if not self.rules.ignore_prompts:
                judging.candidate = lambda data: self._own_output(dataclasses.replace(given, stdin=data))
        return judging

    def _own_output(self, given: Input) -> Spool | None:
        run = self.observe(given, cut_off=self.seconds)
        return None if run.verdict else run.output

    def _reference_output(self, given: Input) -> Spool | None:
        from judge.problems.generation.reference import Reference

        assert self._reference
        try:
            return Reference(self.runner, self._reference, self.rules).answer(given)
        except ProblemError:  # It was only asked where an answer ends.
            return None

    def _judge(self, run: Observation, checker: Checker, judging: Judging) -> tuple[Finding, Spool]:
        """With the output that was judged."""
        output, output_file = run.output, self.rules.output_file
        if run.verdict:
            return Finding.of_run(run.verdict, run.message), output
        if output_file and output_file not in run.outcome.files and not output.size:
            return Finding.of_run(Verdict.WA, f"the program did not write {output_file}"), output
        if self.rules.ignore_prompts and not output_file:
            from judge.grading.prompts import check_without_prompts

            return check_without_prompts(self.runner, run, checker, judging)
        return judging.check(checker, output), output

    def _judge_dialogue(
        self, run: Observation, validator: "Validator", partner: Partner, judging: Judging
    ) -> Finding:
        """In order: the interactor's crash; its early refusal; the candidate's end; its verdict."""
        dialogue, after = run.dialogue, validator.checker.after
        assert dialogue
        if run.verdict and run.outcome.stopped and not dialogue.interactor_ended_first:
            return Finding.of_run(run.verdict, run.message)  # We cut it short, so what followed says nothing.
        said = validator.read(dialogue.interactor, partner.command)
        if run.verdict and not (said.verdict is not Verdict.AC and dialogue.interactor_ended_first):
            return Finding.of_run(run.verdict, run.message)
        if said.verdict is Verdict.AC and after:
            return judging.check(after, dialogue.interactor.files.get("output", Spool()))
        message = text.one_line(said.message, 300) or "the interactor rejects it"
        refusal = Failure(None, message=message, kind=FailureKind.CHECKER)
        return said if said.verdict is Verdict.AC else dataclasses.replace(said, failures=(refusal,))

    def _result(self, name: str, run: Observation, finding: Finding, answer: Spool) -> TestResult:
        outcome = run.outcome
        stderr = self.build.plain_message(outcome.stderr) if outcome.stderr else ""
        if finding.verdict is Verdict.RE:
            from judge.grading.causes import crash_message

            finding = Finding.of_run(Verdict.RE, crash_message(self.build, run, stderr))
        kept = self.kept_stderr or (400 if finding.verdict is Verdict.AC else 4000)
        if len(stderr) > kept:
            stderr = f"{stderr[: kept // 4]}\n[...]\n{stderr[-kept * 3 // 4 :]}"
        return TestResult(
            name,
            finding.verdict,
            cpu_seconds=round(outcome.cpu_seconds, 4),
            wall_seconds=round(outcome.wall_seconds, 4),
            memory_bytes=outcome.memory_bytes,
            failures=finding.failures,
            cases=finding.cases or count_cases(answer, self.rules.header),
            wrong_cases=finding.wrong_cases,
            message=finding.message,
            team_message=finding.team_message,
            stderr=stderr,
            transcript=text.decode(run.dialogue.transcript) if run.dialogue else "",
            credit=finding.credit,
            points=finding.points,
            runs=run.runs,
            worker=self.runner.name,
            accommodations=self.accommodations(outcome),
            staff_only=finding.staff_only,
            headerless=finding.cases is not None,
        )


def excerpt(spool: Spool, most: int = KEPT_OUTPUT) -> str:
    shown = text.decode(spool.read(0, most))
    return shown + " …" if spool.size > most else shown

"""One built candidate under a problem's rules, in a worker. Verdicts are decided here."""

import dataclasses
from collections.abc import Mapping, Sequence

from judge.checking.built_in import count_cases
from judge.checking.dispatch import Judging
from judge.core import text
from judge.core.comparison import Failure, FailureKind, Finding
from judge.core.errors import ProblemError
from judge.core.program import Program
from judge.core.results.grade import TestResult
from judge.core.rules import Checker, Rules
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.grading.runs import Run, Runs
from judge.sandbox.runner import Dialogue, Runner

KEPT_OUTPUT = 4000


class Trial(Runs):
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
        self,
        name: str,
        test_input: Spool,
        answer: Spool,
        checker: Checker | None = None,
        args: Sequence[str] = (),
        files: Mapping[str, Spool] | None = None,
        cut_off: float | None = None,
    ) -> tuple[TestResult, Spool]:
        """The result and the output. With `cut_off`, that is the time limit, with no second chance."""
        checker = checker or self.rules.checker
        judging = self._judging(checker, test_input, answer)
        try:
            run = self.run(test_input, answer, checker, args, files, cut_off)
        except ProblemError as error:
            return TestResult.unrun(name, str(error)), Spool()
        try:
            finding, output = self._judge(run, checker, judging)
        except ProblemError as error:
            finding, output = Finding.of_run(Verdict.JE, str(error)), self.output_of(run.outcome)
        result = self._result(name, run, finding, answer)
        if not finding.verdict.is_rejection:
            return result, output
        if self.mend_build():
            return self.test(name, test_input, answer, checker, args, files, cut_off)
        return self._explained(result, run, checker, judging, output), output

    def unjudged(
        self, name: str, test_input: Spool, args: Sequence[str], files: Mapping[str, Spool]
    ) -> tuple[TestResult, Spool]:
        """For an input with no answer. AC then only says that the run ended well."""
        run = self.run(test_input, Spool(), Checker(), args, files)
        finding = Finding.of_run(run.verdict, run.message) if run.verdict else Finding(Verdict.AC)
        result = self._result(name, run, finding, Spool())
        if run.verdict:
            result = self._explained(
                result, run, Checker(), self._judging(Checker(), test_input, Spool()), Spool()
            )
        return result, self.output_of(run.outcome)

    def _explained(
        self, result: TestResult, run: Run, checker: Checker, judging: Judging, output: Spool
    ) -> TestResult:
        from judge.grading.causes import Rejection, file_cause, with_cause

        if not self._explains:
            return with_cause(result, None if run.outcome.input_read else file_cause(self, run))
        result = with_cause(result, Rejection(self, run, result, checker, judging, output).cause())
        return dataclasses.replace(result, expected=excerpt(judging.answer), output=excerpt(output))

    def _judging(self, checker: Checker, test_input: Spool, answer: Spool) -> Judging:
        judging = Judging(self.runner, self.rules, test_input, answer)
        if self._explains or checker.function:
            judging.reference = self._reference_output if self._reference else None
            judging.candidate = None if self.rules.ignore_prompts else self._own_output
        return judging

    def _own_output(self, data: bytes) -> Spool | None:
        run = self.run(Spool(data), Spool(), Checker(), cut_off=self.seconds)
        return None if run.verdict else self.output_of(run.outcome)

    def _reference_output(self, data: bytes) -> Spool | None:
        from judge.problems.generation.reference import Reference

        assert self._reference
        try:
            return Reference(self.runner, self._reference, self.rules).answer(data)
        except ProblemError:  # It was only asked where an answer ends.
            return None

    def _judge(self, run: Run, checker: Checker, judging: Judging) -> tuple[Finding, Spool]:
        """With the output that was judged."""
        output, output_file = self.output_of(run.outcome), self.rules.output_file
        if run.dialogue:
            return self._judge_dialogue(run, run.dialogue, checker, judging), output
        if run.verdict:
            return Finding.of_run(run.verdict, run.message), output
        if output_file and output_file not in run.outcome.files and not output.size:
            return Finding.of_run(Verdict.WA, f"the program did not write {output_file}"), output
        if self.rules.ignore_prompts and not output_file:
            from judge.grading.prompts import check_without_prompts

            return check_without_prompts(self.runner, run, checker, judging)
        return judging.check(checker, output), output

    def _judge_dialogue(self, run: Run, dialogue: Dialogue, checker: Checker, judging: Judging) -> Finding:
        """In order: the interactor's crash; its early refusal; the candidate's end; its verdict."""
        assert run.interactor
        validator, command = run.interactor
        if run.verdict and run.outcome.stopped and not dialogue.interactor_ended_first:
            return Finding.of_run(run.verdict, run.message)  # We cut it short, so what followed says nothing.
        said = validator.read(dialogue.interactor, command)
        if run.verdict and not (said.verdict is not Verdict.AC and dialogue.interactor_ended_first):
            return Finding.of_run(run.verdict, run.message)
        if said.verdict is Verdict.AC and checker.after:
            return judging.check(checker.after, dialogue.interactor.files.get("output", Spool()))
        message = text.one_line(said.message, 300) or "the interactor rejects it"
        refusal = Failure(None, message=message, kind=FailureKind.CHECKER)
        return said if said.verdict is Verdict.AC else dataclasses.replace(said, failures=(refusal,))

    def _result(self, name: str, run: Run, finding: Finding, answer: Spool) -> TestResult:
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

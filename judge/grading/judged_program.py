"""One built candidate under a problem's rules, in a worker. Verdicts are decided here.

Most runs are accepted and not interactive, so what only the others need is imported where it is used.
"""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from judge.checking.built_in import count_cases
from judge.checking.effects import effects_fault, has_exited
from judge.checking.output_checker import OutputChecker
from judge.core import text
from judge.core.comparison import Failure, FailureKind, Finding
from judge.core.effects import NO_EFFECTS, Effects
from judge.core.errors import ProblemError
from judge.core.input import Input, spool_of
from judge.core.program import Program
from judge.core.results.grade import TestResult
from judge.core.rules import Checker, Rules
from judge.core.spool import Spool, excerpt
from judge.core.verdict import Verdict
from judge.programs.observer import Observation, Observer, Partner
from judge.sandbox.facts import Command
from judge.sandbox.runner import Runner

_SHORT_MARGIN = 1.25


class JudgedProgram(Observer):
    kept_stderr: int | None = None
    """How much of standard error a result keeps, where the usual is too little."""
    may_cut_short = False
    """Whether it is stopped soon after its limit, as a program that seems to loop for ever is."""
    _bare: "JudgedProgram | None" = None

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
        given: Input,
        answer: Spool,
        checker: Checker | None = None,
        cut_off: float | None = None,
        effects: Effects = NO_EFFECTS,
    ) -> tuple[TestResult, Spool]:
        """The result and the output. With `cut_off`, that is the time limit, with no second run alone."""
        given = given.opened()
        checking = self._checking(checker or self.rules.checker, given, answer)
        if checking.checker.interactive:
            try:
                run, finding = self._run_dialogue(given, checking, cut_off)
            except ProblemError as error:
                return TestResult.unrun(given.origin or "input", str(error)), Spool()
            output = run.output
        else:
            largest = max([answer.size, *(spool_of(file).size for _, file in effects.files)])
            written = [name for name, _ in effects.files]
            run = self.observe(given, cut_off=cut_off, expected_bytes=largest, collect=written)
            if effects.exit_code and has_exited(run):
                run = run._replace(verdict=None)
            finding, output, checking = self._judge(given, run, checking, effects)
        result = self._result(given, run, finding, answer)
        if not finding.verdict.is_rejection:
            return result, output
        if self.mend_build():
            return self.test(given, answer, checker, cut_off, effects)
        if self.build.program.data and not run.outcome.input_read and checking.test_input.size:
            # Many programs read a local copy of the input if there is one, and standard input otherwise.
            bare = self._without_data().test(given, answer, checker, cut_off, effects)
            if bare[0].verdict is Verdict.AC:
                return bare
        best: tuple[TestResult, Spool] | None = None
        for number, other in enumerate(self.second_chances(given)):
            again = other.test(given, answer, checker, cut_off, effects)
            if again[0].verdict is Verdict.AC:
                return again
            # On a tie, the first second chance shows the real mistake rather than the dialect.
            gain = _earned(again[0]) - _earned(best[0] if best else result)
            if gain > 0 or (gain == 0 and number == 0 and not other.adds_newline):
                best = again
        return best or (self._explained(result, given, run, checking, output), output)

    def _once(self, command: Command, seconds: float, partner: Partner | None) -> Observation:
        most = _SHORT_MARGIN * command.cpu_seconds if self.may_cut_short else seconds
        return super()._once(command, min(seconds, most), partner)

    def _without_data(self) -> "JudgedProgram":
        if self._bare is None:
            self._bare = bare = copy.copy(self)
            bare.program, bare._mended = replace(self.program, data=()), None
            bare.build = replace(self.build, program=replace(self.build.program, data=()))
        return self._bare

    def unjudged(self, given: Input, cut_off: float | None = None) -> tuple[TestResult, Spool]:
        """For an input with no answer. AC then only says that the run ended well."""
        run = self.observe(given, cut_off=cut_off)
        if run.verdict or not (run.output.size and run.outcome.input_read):
            for other in self.second_chances(given):
                if run.verdict or not other.adds_newline:
                    again = other.unjudged(given, cut_off)
                    if again[0].verdict is Verdict.AC:
                        return again
        finding = Finding.of_run(run.verdict, run.message) if run.verdict else Finding(Verdict.AC)
        result = self._result(given, run, finding, Spool())
        if run.verdict:
            result = self._explained(result, given, run, self._checking(Checker(), given, Spool()), Spool())
        return result, run.output

    def _explained(
        self, result: TestResult, given: Input, run: Observation, checking: OutputChecker, output: Spool
    ) -> TestResult:
        from judge.grading.causes import Rejection, file_cause, with_cause

        if result.failures and result.failures[0].kind is FailureKind.EFFECT:  # It says all there is to say.
            return result
        if not self._explains:
            return with_cause(result, None if run.outcome.input_read else file_cause(self, run))
        result = with_cause(result, Rejection(self, given, run, result, checking, output).cause())
        return replace(result, expected=excerpt(checking.answer), output=excerpt(output))

    def _checking(self, checker: Checker, given: Input, answer: Spool) -> OutputChecker:
        if checker.sees_submission:
            files = tuple((self.program.in_own_words(name), data) for name, data in self.program.files)
            checker = replace(checker, submitted=files)
        may_run = self._explains or checker.function
        reference = partial(self._reference_output, given) if may_run and self._reference else None
        candidate = partial(self._own_output, given) if may_run and not self.rules.ignore_prompts else None
        stdin = spool_of(given.stdin)
        return OutputChecker(self.runner, self.rules, checker, stdin, answer, reference, candidate)

    def _own_output(self, given: Input, stdin: bytes) -> Spool | None:
        run = self.observe(replace(given, stdin=stdin), cut_off=self.seconds)
        return None if run.verdict else run.output

    def _reference_output(self, given: Input, stdin: bytes) -> Spool | None:
        from judge.problems.generation.reference import Reference

        assert self._reference
        try:
            return Reference(self.runner, self._reference, self.rules).answer(replace(given, stdin=stdin))
        except ProblemError:  # It was only asked where an answer ends.
            return None

    def _judge(
        self, given: Input, run: Observation, checking: OutputChecker, effects: Effects
    ) -> tuple[Finding, Spool, OutputChecker]:
        """The finding, with the output and the answer that were compared."""
        output, output_file = run.output, self.rules.output_file
        try:
            if run.verdict:
                finding = Finding.of_run(run.verdict, run.message)
            elif fault := effects_fault(effects, run, checking.checker.comparison):
                finding = fault
            elif effects.is_output_free:
                finding = Finding(Verdict.AC)
            elif output_file and output_file not in run.outcome.files and not output.size:
                finding = Finding.of_run(Verdict.WA, f"the program did not write {output_file}")
            elif self.rules.ignore_prompts and not output_file:
                from judge.grading.prompts import check_without_prompts

                return check_without_prompts(self, given, run, checking)
            else:
                finding = checking.check(output)
        except ProblemError as error:
            finding = Finding.of_run(Verdict.JE, str(error))
        return finding, output, checking

    def _run_dialogue(
        self, given: Input, checking: OutputChecker, cut_off: float | None
    ) -> tuple[Observation, Finding]:
        """In order, these decide: the interactor's crash; its early refusal; the candidate's end."""
        from judge.checking.programs import CheckerProgram

        interactor, after = CheckerProgram(self.runner, checking.checker), checking.checker.after
        partner = interactor.partner(checking.test_input, checking.answer)
        run = self.observe(given, cut_off=cut_off, expected_bytes=32 * text.MIB, partner=partner)
        dialogue = run.dialogue
        assert dialogue
        if run.verdict and run.outcome.stopped and not dialogue.interactor_ended_first:
            return run, Finding.of_run(run.verdict, run.message)  # We cut it short, so the rest says nothing.
        try:
            said = interactor.read(dialogue.interactor, partner.command)
            if run.verdict and not (said.verdict is not Verdict.AC and dialogue.interactor_ended_first):
                return run, Finding.of_run(run.verdict, run.message)
            if said.verdict is Verdict.AC and after:
                written = dialogue.interactor.files.get("output", Spool())
                return run, checking._replace(checker=after).check(written)
        except ProblemError as error:
            return run, Finding.of_run(Verdict.JE, str(error))
        message = text.one_line(said.message, 300) or "the interactor rejects it"
        refusal = Failure(None, message=message, kind=FailureKind.CHECKER)
        return run, said if said.verdict is Verdict.AC else replace(said, failures=(refusal,))

    def _result(self, given: Input, run: Observation, finding: Finding, answer: Spool) -> TestResult:
        outcome = run.outcome
        stderr = self.build.plain_message(outcome.stderr) if outcome.stderr else ""
        if finding.verdict is Verdict.RE:
            from judge.grading.causes import crash_message

            finding = Finding.of_run(Verdict.RE, crash_message(self.build, run, stderr))
        kept = self.kept_stderr or (400 if finding.verdict is Verdict.AC else 4000)
        if len(stderr) > kept:
            stderr = f"{stderr[: kept // 4]}\n[...]\n{stderr[-kept * 3 // 4 :]}"
        return TestResult(
            given.origin or "input",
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
            cut_short=self.may_cut_short and finding.verdict is Verdict.TLE and run.runs == 1,
        )


def _earned(result: TestResult) -> float:
    """What a rejected run may still score: a checker's points or credit, or its share of right cases."""
    by_case = result.wrong_cases and all(each.case for each in result.failures)
    return result.points or result.credit or (1 - result.wrong_cases / result.cases if by_case else 0.0)

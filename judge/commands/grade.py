"""judge grade"""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from judge.commands.assignment import KIT_FILE, grade_assignment
from judge.commands.batch import ReplaceGrades, check_upload, deliver_with_upload, grade_batch
from judge.commands.candidates import private_paths, programs_of, sources_of, with_programs
from judge.commands.command_line import ALL_REPORTS, Call, Subcommand
from judge.commands.comparing import compared, earlier_result
from judge.commands.job import opened
from judge.commands.loading import advised, load_problem
from judge.commands.output import say, warn
from judge.commands.parameters import (
    Candidates,
    Column,
    Commands,
    Compare,
    Explain,
    FailFast,
    ProblemToGrade,
    Reference,
    Sets,
    Upload,
    Validator,
    Watch,
    job,
)
from judge.core.errors import UsageError
from judge.core.options import Options, Topic, as_list
from judge.core.results.grade import GradeResult
from judge.core.sandbox import SandboxMode
from judge.grading.candidates import grade_programs, still_failing
from judge.grading.grader import precompile_peers
from judge.reports.terminal import format_result
from judge.workers.shared import Workers


@job
def grade(
    problem: ProblemToGrade,
    candidates: Candidates = (),
    *,
    commands: Commands = (),
    sets: Sets = (),
    fail_fast: FailFast = False,
    explain: Explain = False,
    compare: Compare = None,
    reference: Reference = None,
    validator: Validator = None,
    first: Sequence[str] = (),
    **options: Unpack[Options],
) -> GradeResult:
    """Grades source files, executables, folders and command lines. It writes no report.

    The tests named in `first` run before the others. If every candidate fails there, that ends it, unscored.
    """
    if Path(problem, KIT_FILE).is_file():
        if commands or sets or explain or compare or reference or validator:
            raise UsageError(f"{problem} is a kit, which grades your files on its own tests alone")
        from judge.commands.kit import grade_with_kit  # It loads the code for classes.

        return grade_with_kit(Path(problem), as_list(candidates), fail_fast, options)
    loaded = load_problem(problem, options, fail_fast, submitted=[*as_list(candidates), *as_list(commands)])
    earlier = earlier_result(compare)
    loaded = with_programs(loaded, reference, validator, candidates)
    programs = programs_of(loaded, candidates, commands, options)
    if not programs:
        raise UsageError("there is nothing to grade: name a candidate, or pass --batch or --command")
    private = [*sources_of(programs), *private_paths(loaded)]
    with opened(loaded, options, private, SandboxMode.REQUIRED) as running:
        prepared, explainer = running.prepared(sets), None
        if explain:
            from judge.search.explain import Explainer  # Slow to load.

            explainer = Explainer(running.executor, prepared)
        peers = precompile_peers(programs, is_repeated=options.get("workers") is not None)
        if first and (
            failing := still_failing(running.executor, prepared, programs, as_list(first), peers, explainer)
        ):
            return failing
        result = grade_programs(
            running.executor,
            prepared,
            programs,
            progress=running.progress,
            finish=explainer,
            peers=peers,
            examines=True,
        )
        return compared(advised(result, prepared), earlier)


def main(
    call: Call,
    *,
    watch: Watch = False,
    upload: Upload = None,
    column: Column = None,
    replace_grades: ReplaceGrades = False,
) -> int:
    if "explain" not in call.values and (idle := call.values.keys() & {"bounds", "validator"}):
        raise UsageError(f"--{min(idle)} goes with --explain, since grading alone makes no input")
    if "batch" in call.values:
        if watch:
            raise UsageError("--watch does not go with --batch")
        return _grade_class(call, upload, column, replace_grades)
    call.refuse_others(grade, "goes with --batch")
    if upload:
        raise UsageError("--upload goes with --batch")
    check_upload(call, upload, column, replace_grades)
    if _is_assignment(problem := call.values["problem"]):
        raise UsageError(f"{problem}: an assignment is graded with --batch FOLDER or --batch ZIP")
    if watch:
        _watch(call)
    return call.reports.deliver(call.run(grade))


def _is_assignment(problem: str) -> bool:
    path = Path(problem)
    is_yaml = path.suffix.lower() in (".yaml", ".yml") and not path.is_dir()
    return is_yaml and path.stem not in ("problem", "judge")


def _grade_class(call: Call, upload: str | None, column: str | None, replace: bool) -> int:
    check_upload(call, upload, column, replace)
    if _is_assignment(call.values["problem"]):
        if call.values.pop("candidates"):
            raise UsageError("an assignment takes its programs from --batch alone")
        call.values["assignment"] = call.values.pop("problem")
        call.refuse_others(grade_assignment, "does not go with an assignment")
        result = call.run(grade_assignment)
    else:
        call.refuse_others(grade_batch, "does not go with --batch")
        result = call.run(grade_batch)
    if "dry_run" not in call.values:
        return deliver_with_upload(call, result, upload, column, replace)
    say("\n".join([*result.warnings, format_result(result)]))
    if upload or call.reports.targets or call.reports.json_to_stdout:
        warn("a dry run writes no report and no upload")
    return 0


def _watch(call: Call) -> None:
    from judge.commands.watch import watch  # Only --watch needs it.

    failing: list[str] = []

    def once(workers: Workers) -> None:
        result: GradeResult = call.run(grade, workers=workers, first=failing)
        if failing and all(each.score is None for each in result.submissions):  # It stopped at those.
            say(
                "\n".join([format_result(call.reports.audience.view(result)), "Now all the tests:"]),
                to_stderr=True,
            )
            result = call.run(grade, workers=workers)
        if any(each.tests for each in result.submissions):  # A compile error forgets nothing.
            failing[:] = [each.deciding_test.name for each in result.submissions if each.deciding_test]
        call.reports.deliver(result)

    watch(call, once)


COMMAND = Subcommand((grade, grade_batch, grade_assignment), main, tuple(Topic), ALL_REPORTS)

"""judge generate"""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple, Unpack

from judge.commands.candidates import with_programs
from judge.commands.command_line import Call, Subcommand
from judge.commands.job import opened, seed_or_new, warn_of
from judge.commands.loading import load_problem
from judge.commands.output import say, warn
from judge.commands.parameters import ProblemOrNone, Reference, Seed, Sets, Validator, job
from judge.core import files, text
from judge.core.errors import DriftError, UsageError
from judge.core.options import Option, Options, StrPath, Topic
from judge.core.problem import Problem
from judge.problems.generation.framing_guess import with_guessed_framing
from judge.problems.workspace.case_sets import MAX_CASES
from judge.reports.terminal.layout import table
from judge.search.fresh import FreshTests
from judge.search.planning import survey_job

_COUNT = "write so many fresh inputs from the format, from the smallest to the bounds"


class GeneratedTest(NamedTuple):
    name: str
    input: Path
    answer: Path


@job
def generate(
    problem: ProblemOrNone = None,
    *,
    sets: Sets = (),
    out: Annotated[StrPath | None, Option("DIR", "write the tests here", is_output=True)] = None,
    update_hashes: Annotated[bool, Option(None, "accept what is generated now into hashes.json")] = False,
    count: Annotated[int | None, Option("N", _COUNT, least=1, most=MAX_CASES)] = None,
    seed: Seed = None,
    reference: Reference = None,
    validator: Validator = None,
    **options: Unpack[Options],
) -> list[GeneratedTest]:
    """Builds the case sets' tests. They lie in the cache, or under `out` as SET/N.in and SET/N.ans.

    With `count`, it writes so many fresh inputs from the format instead. Then `problem` may be None,
    given `read` or `statement`; and an answer's file exists only if there is a reference.
    Guesses are issued as warnings.
    """
    if out is not None and Path(out).exists() and not Path(out).is_dir():
        raise UsageError(f"{out}: --out must be a folder")
    if problem is None and not (options.get("read") or options.get("statement")):
        raise UsageError("name a problem, or else --read or --statement")
    loaded = load_problem(problem, options)
    if count is not None:
        if out is None or sets or update_hashes:
            raise UsageError("--count needs --out; it does not go with --set or --update-hashes")
        return _fresh(loaded, count, seed_or_new(seed), Path(out), reference, validator, options)
    advice = "`--count N --out DIR` writes fresh inputs from the format"
    if not loaded.case_sets:
        raise UsageError(f"there are no case sets; {advice}")
    if seed is not None or reference or validator or options.get("bounds"):
        raise UsageError(f"--seed, --reference, --validator and --bounds go with --count; {advice}")
    with opened(loaded, options) as running:
        prepared = running.prepared(sets, update_hashes=update_hashes)
    if prepared.edited:
        raise DriftError(prepared.warnings[-1])
    made = [GeneratedTest(t.name, Path(t.input.path), Path(t.answer.path)) for t in prepared.tests]
    if out is None:
        return made
    copies = [_test_in(Path(out), test.name) for test in made]
    sources = {
        to: source
        for copy, test in zip(copies, made, strict=True)
        for to, source in zip(copy[1:], test[1:], strict=True)
    }
    for target, source in sources.items():  # All are checked first, so that a refusal leaves no mixture.
        if target.exists() and not files.holds(target, source.read_bytes()):
            files.check(target)
    for target, source in sources.items():
        files.write(target, source.read_bytes())
    return copies


def _test_in(folder: Path, name: str) -> GeneratedTest:
    return GeneratedTest(name, folder / f"{name}.in", folder / f"{name}.ans")


def _fresh(
    problem: Problem,
    total: int,
    seed: int,
    out: Path,
    reference: StrPath | None,
    validator: StrPath | None,
    options: Options,
) -> list[GeneratedTest]:
    with opened(replace(problem, derive_time=None), options) as running:
        has_read = running.executor.submit(survey_job, problem.rules).result()[0]
        tests = (
            list(running.prepared().tests) if (problem.case_sets or problem.tests) and not has_read else []
        )
        problem = with_guessed_framing(running.executor, with_programs(problem, reference, validator))
        maker, written = FreshTests(running.executor, problem, tests, seed), []
        for number, (test_input, answer) in enumerate(maker.make(total, running.progress), 1):
            # The seed in each name keeps them from replacing the folder's other tests.
            test = _test_in(out, f"seed{seed}-{number:0{len(str(total))}}")
            if not files.holds(test.input, test_input):
                files.check(test.input)
                files.remove(test.answer)  # It answers the input that is about to be replaced.
            files.write(test.input, test_input)
            if answer is not None:
                files.write(test.answer, answer)
            written.append(test)
    warn_of([*problem.warnings, *maker.notes])
    return written


def main(call: Call) -> int:
    try:
        tests = call.run(generate)
    except DriftError as error:  # Here the comparison with the hashes is the check that was asked for.
        warn(error)
        return 1
    sizes: dict[str, list[int]] = {}
    for test in tests:
        group = test.name.rpartition("-" if "count" in call.values else "/")[0]
        sizes.setdefault(group, []).append(os.path.getsize(test.input))
    say(
        "\n".join(
            table(
                [[name, text.count(len(each), "test"), text.size(sum(each))] for name, each in sizes.items()]
            )
        )
    )
    if not (out := call.values.get("out")):
        say("Generated in the cache; --out DIR writes the files.")
    elif any(test.answer.exists() for test in tests):
        say(f"Written to {out}")
    else:
        say(f"Written to {out}, with no answers; --reference PROGRAM adds them.")
    if "update_hashes" in call.values:
        say("hashes.json is up to date.")
    return 0


COMMAND = Subcommand((generate,), main, (Topic.INPUTS, Topic.RUNNING))

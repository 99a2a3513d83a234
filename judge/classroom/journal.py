"""Results stored as they finish, under keys of all that could change them, so that a run can resume."""

import dataclasses
import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

from judge.classroom import keys
from judge.core import cache, store
from judge.core.decoding import from_json
from judge.core.program import Program
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import GradeResult, SubmissionResult, TestResult
from judge.core.text import count
from judge.core.verdict import Verdict
from judge.grading.grader import Grader
from judge.grading.jobs import Chunk, build_of, toolchain_job

Explain = Callable[[Program, SubmissionResult], SubmissionResult]


def _empty_record() -> dict[str, Any]:
    """A record without a format is of the first."""
    return {"format": 2, "tests": {}, "explained": {}}


def _stored_build(record: dict[str, Any]) -> Chunk | None:
    if "submission" in record:
        return build_of(from_json(SubmissionResult, record["submission"]))
    return Chunk([], *record["build"]) if record.get("build") else None


class Journal:
    def __init__(
        self, grader: Grader, empty: GradeResult, pin: str, *, resume: bool, explain: Explain | None
    ) -> None:
        self.reused = self._from_first_format = 0
        self._pin = pin
        self._grader, self._resume, self._explain = grader, resume, explain
        self._rules_key = keys.rules_key(grader.rules, empty.sandbox.confined)
        checker_key = functools.cache(lambda checker: store.key_of(keys.shape(checker))[:8])
        self._test_keys = {
            test.name: f"{test.name}:{empty.test_digests[test.name]}:{checker_key(test.checker)}"
            for test in grader.tests
        }
        self._probe = functools.cache(lambda language: grader.executor.submit(toolchain_job, language))

    def warnings(self) -> tuple[str, ...]:
        earlier = count(self._from_first_format, "result")
        warning = (
            f"{earlier} came from an earlier release of the judge; without --resume all are judged afresh"
        )
        return (warning,) if self._from_first_format else ()

    def _path(self, program: Program, toolchain: str) -> Path:
        seconds = self._grader.rules.limits.seconds_for(program.language.id)
        return store.cache_folder("results") / keys.program_key(self._rules_key, program, seconds, toolchain)

    def _stored(self, program: Program, toolchain: str) -> Any:
        record = store.read_record(self._path(program, toolchain))
        if record is None and (earlier := keys.as_first_released(program)):
            return store.read_record(self._path(earlier, toolchain))
        return record

    def grade(self, program: Program) -> SubmissionResult:
        probe = self._probe(program.language)
        if probe.exception():  # Grading meets the same fault, and reports it as the judge's.
            return self._grader.grade(program)
        path = self._path(program, probe.result())
        cache.pin(self._pin, [path])
        record = (self._resume and self._stored(program, probe.result())) or _empty_record()
        stored = record["tests"]
        known = {name: from_json(TestResult, stored[k]) for name, k in self._test_keys.items() if k in stored}
        build = _stored_build(record)
        if build and build.compile_failure:
            result = self._grader.unrun(program, Verdict.CE, build.compile_failure, build)
        else:
            result = self._grader.grade(program, known, build)
        ran = [test for test in result.tests if test.verdict not in (Verdict.SKIPPED, Verdict.JE)]
        is_new = build is None or any(test.name not in known for test in ran)
        if self._explain:
            key = store.key_of(sorted(self._test_keys.values()), [(s.name, s.hidden) for s in result.sets])
            if example := record["explained"].get(key):
                result = dataclasses.replace(result, counterexample=from_json(Counterexample, example))
            else:
                result = self._explain(program, result)
                record["explained"] = {key: result.counterexample}
                is_new = is_new or result.counterexample is not None
        self.reused += not is_new
        self._from_first_format += bool(build) and "format" not in record
        if is_new and (ran or result.verdict is Verdict.CE):
            stored.update({self._test_keys[test.name]: test for test in ran})
            record["submission"] = dataclasses.replace(result, tests=(), sets=(), counterexample=None)
            store.write_record(path, record)
        return result

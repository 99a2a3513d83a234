"""Caches each test's result under a key of all that could change it, so that a batch can resume."""

import dataclasses
import functools
from collections.abc import Callable

import judge
from judge.core import cache, store
from judge.core.decoding import from_json
from judge.core.program import Program
from judge.core.results.counterexample import Counterexample
from judge.core.results.grade import GradeResult, SubmissionResult, TestResult
from judge.core.verdict import Verdict
from judge.grading.grader import Grader
from judge.grading.jobs import toolchain_job

Explain = Callable[[Program, SubmissionResult], SubmissionResult]


class Journal:
    def __init__(
        self, grader: Grader, empty: GradeResult, pin: str, *, resume: bool, explain: Explain | None
    ) -> None:
        self.reused = 0
        self._grader, self._pin, self._resume, self._explain = grader, pin, resume, explain
        rules, problem = dataclasses.replace(grader.rules, fail_fast=False), grader.problem
        reference = problem.reference.digest if problem.reference else ""
        self._rules_key = store.key_of(judge.__version__, rules, reference, empty.sandbox.confined)
        checker_key = functools.cache(store.key_of)
        self._test_keys = {
            test.name: f"{test.name}:{empty.test_digests[test.name]}:{checker_key(test.checker)}"
            for test in grader.tests
        }
        self._explanation_key = store.key_of(self._test_keys, sorted(problem.tests.hidden_tests()))
        self._toolchain = functools.cache(lambda language: grader.executor.submit(toolchain_job, language))

    def grade(self, program: Program) -> SubmissionResult:
        toolchain = self._toolchain(program.language)
        if toolchain.exception():  # Grading meets the same fault, and reports it as the judge's.
            return self._grader.grade(program)
        key = store.key_of(self._rules_key, program.digest, program.original_main, toolchain.result())
        path = store.cache_folder("results") / key
        cache.pin(self._pin, [path])
        record = (self._resume and store.read_record(path)) or {"tests": {}, "explained": {}}
        stored = record["tests"]
        known = {name: from_json(TestResult, stored[k]) for name, k in self._test_keys.items() if k in stored}
        build = from_json(SubmissionResult, record["build"]) if "build" in record else None
        result = self._grader.grade(program, known, build)
        ran = [test for test in result.tests if test.verdict not in (Verdict.SKIPPED, Verdict.JE)]
        is_new = build is None or any(test.name not in known for test in ran)
        if self._explain:
            if example := record["explained"].get(self._explanation_key):
                result = dataclasses.replace(result, counterexample=from_json(Counterexample, example))
            else:
                result = self._explain(program, result)
                record["explained"] = {self._explanation_key: result.counterexample}
                is_new = is_new or result.counterexample is not None
        self.reused += not is_new
        if is_new and (ran or result.verdict is Verdict.CE):
            stored.update({self._test_keys[test.name]: test for test in ran})
            record["build"] = dataclasses.replace(result, tests=(), sets=(), counterexample=None)
            store.write_record(path, record)
        return result

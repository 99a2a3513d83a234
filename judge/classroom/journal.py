"""Results stored as they finish, under keys of all that could change them, so that a run can resume."""

import dataclasses
import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import judge
from judge import store
from judge.errors import JudgeError
from judge.grading.grader import Grader
from judge.grading.jobs import Chunk, toolchain_job
from judge.model.decoding import from_json
from judge.model.format import Format
from judge.model.program import Language, Program
from judge.model.results.counterexample import Counterexample
from judge.model.results.grade import SubmissionResult, TestResult
from judge.model.verdict import Verdict

Explain = Callable[[Program, SubmissionResult], SubmissionResult]


class Journal:
    def __init__(
        self,
        grader: Grader,
        digests: Mapping[str, str],
        confined: bool,
        resume: bool,
        explain: Explain | None,
    ) -> None:
        self.reused = 0
        self._grader, self._resume, self._explain = grader, resume, explain
        rules = grader.rules
        # Editing a generator changes no result, unless its module also holds the checker.
        judging = dataclasses.replace(
            rules,
            format=Format(rules.format.framing, rules.format.source if rules.checker.function else None),
            limits=dataclasses.replace(rules.limits, time_seconds=0, time_factors={}),
        )
        self._shared = store.key_of(judge.__version__, judging, confined)
        checker_key = functools.cache(store.key_of)
        self._test_keys = {
            test.name: f"{test.name}:{digests[test.name]}:{checker_key(test.checker)[:8]}"
            for test in grader.tests
        }
        self._identity = functools.cache(self._ask_identity)

    def _ask_identity(self, language: Language) -> str:
        try:
            return self._grader.executor.submit(toolchain_job, language).result()
        except JudgeError:
            return ""

    def _path(self, program: Program) -> Path:
        seconds = self._grader.rules.limits.seconds_for(program.language.id)
        key = store.key_of(
            self._shared, program.content, program.original_main, seconds, self._identity(program.language)
        )
        return store.cache_folder("results") / key

    def grade(self, program: Program) -> SubmissionResult:
        path = self._path(program)
        saved: dict[str, Any] = (store.read_record(path) if self._resume else None) or {
            "tests": {},
            "build": None,
            "explained": {},
        }
        known = {
            name: from_json(TestResult, saved["tests"][key])
            for name, key in self._test_keys.items()
            if key in saved["tests"]
        }
        build = Chunk([], *saved["build"]) if saved["build"] else None
        if build and build.compile_failure:
            result = self._grader.unrun(program, Verdict.CE, build.compile_failure, build)
        else:
            result = self._grader.grade(program, known, build)
        ran = [test for test in result.tests if test.verdict not in (Verdict.SKIPPED, Verdict.JE)]
        is_new = build is None or any(test.name not in known for test in ran)
        if self._explain:
            key = store.key_of(
                sorted(self._test_keys.values()), [(each.name, each.hidden) for each in result.sets]
            )
            if example := saved["explained"].get(key):
                result = dataclasses.replace(result, counterexample=from_json(Counterexample, example))
            else:
                result = self._explain(program, result)
                saved["explained"], is_new = (
                    {key: result.counterexample},
                    is_new or result.counterexample is not None,
                )
        self.reused += not is_new
        if is_new and (ran or result.verdict is Verdict.CE):
            saved["tests"] |= {self._test_keys[test.name]: test for test in ran}
            saved["build"] = [
                result.message if result.verdict is Verdict.CE else "",
                result.compile_log,
                result.toolchain,
            ]
            store.write_record(path, saved)
        return result

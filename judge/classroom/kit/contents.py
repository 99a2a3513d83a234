"""One problem in a kit: its visible tests as a plain folder, and its rules as the settings there."""

import functools
from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import yaml

from judge.classroom.kit.checking_code import checking_code
from judge.core.comparison import WORD_LISTS
from judge.core.errors import UsageError
from judge.core.options import DECLARED
from judge.core.problem import Problem, Test
from judge.core.program import ModuleSource, Program
from judge.core.rules import Checker, Rules
from judge.core.schema import FramingStyle
from judge.problems.folder import TOP_SET
from judge.problems.saving_tests import files_of_test

Settings = dict[str, Any]
_LIMITS_OF_PACKAGES = {
    "code_bytes": "the size of a source",
    "compile_seconds": "the time to compile",
    "has_exact_output_limit": "standard error",
}


class KitProblem:
    def __init__(self, problem: Problem, folder: str) -> None:
        """`folder` is its place in the kit, and begins every path in `files` and `options`."""
        hidden = problem.tests.hidden_tests()
        self.tests = [test for test in problem.tests if test.name not in hidden]
        self.files: dict[str, bytes] = {}
        self.options: Settings = {"problem": f"./{folder}/tests"}
        self.notes: list[str] = []
        self._problem, self._folder = problem, folder
        if self.tests:
            self._add_tests_and_rules()

    def _add_tests_and_rules(self) -> None:
        rules, first = self._problem.rules, self.tests[0]
        if others := [test.name for test in self.tests if test.checker != first.checker]:
            self.notes.append(f"left out, since they are checked in another way: {', '.join(others)}")
            self.tests = [test for test in self.tests if test.checker == first.checker]
        settings: Settings = {"format": 1, "title": self._problem.title, **dict(_plain_settings(rules))}
        settings["limits"]["time_factors"] = rules.limits.time_factors
        settings |= self._checking(first.checker or rules.checker)
        if rules.header is not None:
            settings["header"] = rules.header or "none"
        if rules.function:
            settings["function"] = str(rules.function)
        if rules.drivers:
            settings["driver"] = [
                self._program(each, f"driver{number}") for number, each in enumerate(rules.drivers, 1)
            ]
        # Said outright, since a set is also hidden by its name or by where a student keeps the kit.
        settings["sets"] = {_set_of(test): {"hidden": False} for test in self.tests}
        self._add("tests/judge.yaml", yaml.safe_dump(settings, allow_unicode=True, sort_keys=False).encode())
        for test in self.tests:
            for ending, content in files_of_test(test.given, test.answer, test.effects).items():
                if rules.tests_encoding and ending in (".in", ".ans"):  # A program may print that encoding.
                    content = content.decode(errors="replace").encode(rules.tests_encoding, "replace")
                self._add(f"tests/{test.name}{ending}", content)
        if lacking := [words for name, words in _LIMITS_OF_PACKAGES.items() if getattr(rules, name)]:
            self.notes.append(f"the kit does not hold the package's limits on {', '.join(lacking)}")

    def _add(self, name: str, content: bytes) -> None:
        self.files[f"{self._folder}/{name}"] = content

    def _checking(self, checker: Checker) -> Settings:
        if checker.interactive:
            after = self._checking(checker.after) if checker.after else {}
            return {"interactor": self._checker_program(checker, "interactor"), **after}
        if checker.after:
            raise UsageError(
                f"{self._problem.folder}: a kit can hold one output validator, but it has several"
            )
        if checker.program:
            return {"checker": self._checker_program(checker, "checker")}
        if checker.function:
            self.options["checker"] = f"function:{self._module(checker.function, 'checker')}"
            return self._format()
        rule = replace(checker.comparison, **self._visible_words(checker))
        stated = {each.name: getattr(rule, each.name) for each in fields(rule) if each.name != "kind"}
        given = {name: value for name, value in stated.items() if value is not None and value is not False}
        return {"checker": {"type": str(rule.kind), **given}}

    def _visible_words(self, checker: Checker) -> Settings:
        """What `numbers` learned from all the answers, less the words that only hidden ones have."""
        rule = checker.comparison
        if rule.wording is None:
            return dict.fromkeys(WORD_LISTS)
        answers = b"\n".join(Path(test.answer.path).read_bytes() for test in self.tests)
        shown = answers.decode(errors="replace").lower()
        return {name: [word for word in getattr(rule, name) if word.lower() in shown] for name in WORD_LISTS}

    def _format(self) -> Settings:
        """A `check` is given each case as `read` returned it."""
        schema, framing = self._problem.rules.schema, self._problem.rules.schema.framing
        if schema.source:
            self.options["read"] = self._module(schema.source, "format")
        if framing.style is FramingStyle.SINGLE:
            return {}
        cases = {"framing": str(framing.style), "min": framing.min_cases, "max": framing.max_cases}
        return {"cases": cases | ({"sentinel": framing.sentinel} if framing.sentinel else {})}

    def _checker_program(self, checker: Checker, duty: str) -> Settings:
        assert checker.program
        return {
            "program": self._program(checker.program, duty),
            "protocol": str(checker.protocol),
            "args": list(checker.args),
            "full_points": checker.full_points or 1e9,
            "time": checker.seconds,
        }

    def _program(self, program: Program, duty: str) -> str:
        """Adds its files, and gives its path from the tests."""
        if program.defect or not program.files:
            raise UsageError(f"{self._problem.folder}: the {duty} is not a source that a kit can hold")
        self._add_code({program.in_own_words(name): data for name, data in program.files}, duty)
        is_one_file = program.main and not Path(program.path).is_dir()
        return f"../{duty}/{program.in_own_words(program.main)}" if is_one_file else f"../{duty}"

    def _module(self, code: ModuleSource, duty: str) -> str:
        """Adds its files, and gives its path in the kit."""
        code = checking_code(code)
        main = Path(code.module).name
        self._add_code({main if name == code.module else name: data for name, data in code.files}, duty)
        return f"./{self._folder}/{duty}/{main}"

    def _add_code(self, files: dict[str, bytes], duty: str) -> None:
        problem = self._problem
        solutions = [problem.reference, *(each.program for each in problem.solutions)]
        secrets = {dict(each.files).get(each.main) for each in solutions if each}
        for name, data in files.items():
            if data in secrets or name.startswith("reference/"):
                raise UsageError(
                    f"{problem.folder}: its {duty} needs {name}, which is a solution, so no kit is written. "
                    "Let it use the test's answer instead"
                )
            self._add(f"{duty}/{name}", data)
        self.notes.append(f"students can read the {duty.rstrip('0123456789')} in {self._folder}/{duty}/")


def _plain_settings(rules: Rules) -> Iterator[tuple[str, Any]]:
    """Each rule that an option declares a setting for, by its section of judge.yaml."""
    sections: dict[str, Settings] = {}
    for option in DECLARED.values():
        value: Any = option.rule and functools.reduce(getattr, option.rule.split("."), rules)
        if option.setting and value:
            section, _, key = option.setting.rpartition(".")
            sections.setdefault(section, {})[key] = value if option.unit == 1 else -(-value // option.unit)
    yield from sections.pop("", {}).items()
    yield from sections.items()


def _set_of(test: Test) -> str:
    return test.name.partition("/")[0] if "/" in test.name else TOP_SET

"""Reads a Polygon package: its limits, checker, interactor, validators and tagged solutions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from judge.core.comparison import Comparison, ComparisonKind
from judge.core.errors import UsageError
from judge.core.input import NO_FILE, File
from judge.core.problem import Expectation, InputValidator, Problem, Solution, Test
from judge.core.rules import Checker, CheckerProtocol, Limits, Rules
from judge.core.text import MIB
from judge.core.verdict import Verdict
from judge.problems.package_files import refuse
from judge.problems.polygon.descriptor import Descriptor, source_of
from judge.problems.polygon.testset import read_testset
from judge.problems.settings import as_interactor, file_name_fault
from judge.programs.definitions import load_languages

_OUTPUT_BYTES = 64 * MIB
_REJECTIONS = (Verdict.WA, Verdict.PE, Verdict.OLE, Verdict.TLE, Verdict.MLE, Verdict.RE)
_TAGS = {
    "main": (Verdict.AC,),
    "accepted": (Verdict.AC,),
    "wrong-answer": (Verdict.WA,),
    "presentation-error": (Verdict.PE,),
    "time-limit-exceeded": (Verdict.TLE,),
    "memory-limit-exceeded": (Verdict.MLE,),
    "time-limit-exceeded-or-accepted": (Verdict.TLE, Verdict.AC),
    "time-limit-exceeded-or-memory-limit-exceeded": (Verdict.TLE, Verdict.MLE),
    "rejected": _REJECTIONS,
}
"""A solution must get one of these on some test, and nothing else but AC."""


def load_polygon(folder: Path, language_files: tuple[Path, ...] = ()) -> Problem:
    languages = load_languages(*language_files)
    package = Descriptor(folder.resolve(), languages)
    root, testsets = package.root, package.root.findall("judging/testset")
    if not testsets:
        package.fail("it has no <testset>, so it is not a Polygon package")
    testset = next((each for each in testsets if each.get("name") == "tests"), testsets[0])
    warnings = [f"the test set '{each.get('name')}' is not run" for each in testsets if each is not testset]
    _refuse_unsupported(package)
    checker = _checker(package, warnings)
    tree = read_testset(package, testset, checker)
    rules = _rules(package, testset, next(iter(tree)).checker or checker)
    tagged = [
        (each.get("tag"), _solution(package, each)) for each in root.iterfind("assets/solutions/solution")
    ]
    main = next((solution for tag, solution in tagged if tag == "main"), None)
    if not (main and main.program) and (open_test := next((t for t in tree if not t.has_answer), None)):
        why = main.unusable if main else "there is none"
        package.fail(f"{open_test.name} has no answer, and the main solution cannot make it: {why}")
    validators, unusable = _validators(package)
    names = {each.get("language"): each.get("value") for each in root.iterfind("names/name")}
    name = root.get("short-name") or package.folder.name
    return Problem(
        id=name,
        title=names.get("english") or next(iter(names.values()), None) or name,
        folder=str(package.folder),
        rules=rules,
        languages=languages,
        tests=tree,
        reference=main.program if main else None,
        solutions=tuple(solution for _, solution in tagged),
        validators=validators,
        unusable_validators=unusable,
        invalid_tests=tuple(_invalid_tests(package)),
        sample_outputs=tuple(_sample_outputs(package, checker)),
        warnings=tuple(warnings),
        is_package=True,
    )


def _refuse_unsupported(package: Descriptor) -> None:
    if any(each.get("run-count", "1") != "1" for each in package.root.iterfind("judging")):
        raise refuse(package.path, "several runs for each test (run-count)")
    if package.root.find("files/resources/file/assets/asset[@name='solution']") is not None:
        raise refuse(package.path, "a grader that is compiled with each solution")
    if package.root.find("assets/scorer") is not None:
        raise refuse(package.path, "a scorer")


def _checker(package: Descriptor, warnings: list[str]) -> Checker:
    def testlib(element: Element | None) -> Checker | None:
        if element is None:
            return None
        found = Checker(program=package.program(element), protocol=CheckerProtocol.TESTLIB, is_strict=True)
        # Judges read _pc(n) as n out of 100, as n out of 200, or as n + 16 points.
        if re.search(rb"\b_pc\s*\(|partially correct \(", source_of(found)):
            raise refuse(package.path, f"_pc(n) in its {element.tag}, in place of quitp(points)")
        return found

    checker, interactor = (testlib(package.root.find(f"assets/{tag}")) for tag in ("checker", "interactor"))
    if interactor:
        return as_interactor(interactor, checker)
    if checker is None:
        warnings.append("the package has no checker, so tokens are compared")
    return checker or Checker(Comparison(ComparisonKind.TOKENS))


def _rules(package: Descriptor, testset: Element, checker: Checker) -> Rules:
    limits = Limits(
        time_seconds=package.number(testset.findtext("time-limit"), "<time-limit>", 1, 3_600_000) / 1000,
        memory_bytes=int(package.number(testset.findtext("memory-limit"), "<memory-limit>", MIB, MIB * MIB)),
        output_bytes=_OUTPUT_BYTES,
        time_factors={},
    )
    judging = package.root.findall("judging")[0]
    names = (judging.get(key, "") for key in ("input-file", "output-file"))
    input_file, output_file = (
        "" if name in ("stdin", "stdout") or checker.interactive else name for name in names
    )
    for name in filter(None, (input_file, output_file)):
        if fault := file_name_fault(name):
            package.fail(fault)
    return Rules(limits, checker, input_file=input_file, output_file=output_file)


def _solution(package: Descriptor, element: Element) -> Solution:
    tag = element.get("tag", "")
    path = package.file(next((each.get("path", "") for each in element.iterfind("source")), ""))
    name = f"{tag}/{path.name}"
    if tag not in _TAGS:
        return Solution(name, str(path), (), unusable=f"a solution that is tagged '{tag}' is not run")
    try:
        program = replace(package.program(element), name=name)
    except UsageError as error:
        return Solution(name, str(path), _TAGS[tag], unusable=str(error).removeprefix(f"{path}: "))
    expectation = Expectation(permitted=(Verdict.AC, *_TAGS[tag]), required=_TAGS[tag])
    return Solution(name, str(path), _TAGS[tag], program=program, expectations=(expectation,))


def _validators(package: Descriptor) -> tuple[tuple[InputValidator, ...], tuple[str, ...]]:
    """Those that can be run, and a line for each of the others. Older packages have just one."""
    usable, unusable = [], []
    for element in package.root.iterfind("assets//validator"):
        try:
            program = package.program(element)
            usable.append(InputValidator(program.name, program, accepting=(0,)))
        except UsageError as error:
            unusable.append(f"a validator was not run: {error}")
    return tuple(usable), tuple(unusable)


def _invalid_tests(package: Descriptor) -> Iterator[Test]:
    for testset in package.root.iterfind("assets//validator/testset"):
        for number, element in enumerate(testset.iterfind("tests/test"), 1):
            path = package.numbered_file(testset, "input-path-pattern", number)
            if element.get("verdict") == "invalid" and path.is_file():
                given = [(key, element.get(key)) for key in ("testset", "group")]
                flags = tuple(word for key, value in given if value for word in (f"--{key}", value))
                yield Test(
                    f"validator-tests/{number:02}", File(str(path)), NO_FILE, validator_args=(("", flags),)
                )


def _sample_outputs(package: Descriptor, checker: Checker) -> Iterator[tuple[Test, File, bool]]:
    for testset in package.root.iterfind("assets/checker/testset"):
        for number, element in enumerate(testset.iterfind("tests/test"), 1):
            parts = ("input", "output", "answer")
            paths = [package.numbered_file(testset, f"{part}-path-pattern", number) for part in parts]
            verdict = element.get("verdict")
            if verdict in ("ok", "wrong-answer", "presentation-error") and all(map(Path.is_file, paths)):
                given, output, answer = (File(str(path)) for path in paths)
                test = Test(f"checker-tests/{number:02}", given, answer, checker.after or checker)
                yield test, output, verdict == "ok"

"""A Polygon test set as a scoring tree."""

import dataclasses
import shlex
from pathlib import Path
from xml.etree.ElementTree import Element

from judge.core.input import NO_FILE, File
from judge.core.problem import GeneratorCall, Group, Test
from judge.core.rules import Checker
from judge.core.scoring import Aggregate, Passes, Scoring, StopAfter
from judge.problems.polygon.descriptor import Descriptor
from judge.problems.scoring_tree import dependency_order

_PASS_POINTS = 100.0


def read_testset(package: Descriptor, testset: Element, checker: Checker) -> Group:
    """Samples are shown to students; every other test is hidden."""
    listed = testset.findall("tests/test")
    count = int(
        package.number(testset.findtext("test-count") or str(len(listed)), "<test-count>", 1, 100_000)
    )
    if listed and len(listed) != count:
        package.fail(f"<test-count> is {count}, but {len(listed)} tests are listed")
    declared = {each.get("name", ""): each for each in testset.iterfind("groups/group")}
    is_scored = any(_points(package, each) for each in [*listed, *declared.values()])
    sets: dict[str, list[tuple[Element, int]]] = {}
    for number, element in enumerate(listed or [Element("test")] * count, 1):
        usual = "sample" if element.get("sample") == "true" else "tests"
        sets.setdefault(element.get("group") or usual, []).append((element, number))
    groups = {}
    for name, members in sets.items():
        tests = tuple(_test(package, testset, name, element, number) for element, number in members)
        group = Group(name, tests).hiding({test.name for test in tests if not test.is_shown})
        policy = declared.get(name, Element("group"))
        group = _scored(package, group, policy) if is_scored else _pass_fail(group)
        groups[name] = dataclasses.replace(
            group.with_tests(lambda test: _with_checker(package, test, checker)),
            depends=tuple(each.get("group", "") for each in policy.iterfind("dependencies/dependency")),
        )
    order = dependency_order(
        {name: Scoring(depends=each.depends) for name, each in groups.items()}, str(package.path)
    )
    ordered = tuple(groups[name] for name in order)
    if not is_scored:
        return Group("", ordered, _PASS_POINTS, aggregate=Aggregate.MIN, stop=StopAfter.TIMEOUT)
    return Group("", ordered, round(sum(each.points or 0 for each in ordered), 6), passes=Passes.ALWAYS)


def _points(package: Descriptor, element: Element) -> float:
    return package.number(element.get("points", "0"), f"the points of a {element.tag}")


def _pass_fail(group: Group) -> Group:
    return dataclasses.replace(
        group.with_tests(lambda test: dataclasses.replace(test, points=None)),
        points=_PASS_POINTS,
        accept_points=_PASS_POINTS,
        aggregate=Aggregate.MIN,
        stop=StopAfter.TIMEOUT,
    )


def _scored(package: Descriptor, group: Group, policy: Element) -> Group:
    """A group's points are its tests'. If they have none, they share the group's own."""
    kind = policy.get("points-policy", "each-test")
    if kind not in ("each-test", "complete-group"):
        package.fail(f"group {group.name} has the points policy '{kind}', which is not supported")
    total = sum(test.points or 0 for test in group)
    if not total and (total := _points(package, policy)):
        share = total / len(group.members)
        group = group.with_tests(lambda test: dataclasses.replace(test, points=share))
    if kind == "each-test":
        return dataclasses.replace(group, points=total, passes=Passes.ALWAYS)
    return dataclasses.replace(group, points=total, passes=Passes.ALL, stop=StopAfter.TIMEOUT)


def _test(package: Descriptor, testset: Element, set_name: str, element: Element, number: int) -> Test:
    given = package.numbered_file(testset, "input-path-pattern", number)
    answer = package.numbered_file(testset, "answer-path-pattern", number)
    if not given.is_file() and not element.get("cmd"):
        package.fail(f"test {number} has no generator command, and {given} is missing")
    flags = ["--testset", testset.get("name", "tests")]
    flags += ["--group", group] if (group := element.get("group")) else []
    return Test(
        f"{set_name}/{number:02}",
        input=File(str(given)) if given.is_file() else NO_FILE,
        answer=File(str(answer)) if answer.is_file() and given.is_file() else NO_FILE,
        validator_args=(("", tuple(flags)),),
        points=_points(package, element),
        made_by=None if given.is_file() else _call(package, element, number),
        is_shown=element.get("sample") == "true",
    )


def _call(package: Descriptor, element: Element, number: int) -> GeneratorCall:
    """testlib seeds itself from the arguments, so they are passed exactly as they are written."""
    lexer = shlex.shlex(element.get("cmd", ""), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.quotes, lexer.escape = True, "", '"', ""
    try:
        name, *args = lexer
    except ValueError:
        package.fail(f"the command of test {number} is empty, or has a quote that is not closed")
    for executable in package.root.iterfind("files/executables/executable[source]"):
        source = Path(executable.findall("source")[0].get("path", ""))
        if name in (source.stem, source.name, f"{source.stem}.exe"):
            return GeneratorCall(package.program(executable), tuple(args), element.get("from-file", ""))
    return package.fail(f"test {number} is made by '{name}', which is not among the executables")


def _with_checker(package: Descriptor, test: Test, checker: Checker) -> Test:
    """A checker's points are out of the test's, or else a percentage if the package says so."""
    is_percent = package.root.find("judging[@treat-points-from-checker-as-percent='true']") is not None
    full = 100.0 if is_percent else test.points or None

    def fitted(each: Checker) -> Checker:
        # Older testlib takes a fourth argument for a report file, so flags go only where they are read.
        source = dict(each.program.files)[each.program.main] if each.program else b""
        reads_flags = b"checker.group()" in source or b"checker.testset()" in source
        return dataclasses.replace(
            each,
            args=test.validator_args[0][1] if reads_flags else (),
            full_points=full or each.full_points,
            after=each.after and fitted(each.after),
        )

    return dataclasses.replace(test, checker=fitted(checker))

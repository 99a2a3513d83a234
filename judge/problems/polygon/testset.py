"""A Polygon test set as a scoring tree."""

import re
import shlex
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from judge.core.input import NO_FILE, File
from judge.core.problem import GeneratorCall, Group, Test
from judge.core.rules import Checker
from judge.core.scoring import Passes, StopAfter
from judge.problems.polygon.descriptor import Descriptor, source_of
from judge.problems.scoring_tree import dependency_order, pass_fail

_SAYS_OK = re.compile(rb"\b_ok\b|exit\((?![1-8]\))")
_GIVES_POINTS = re.compile(rb"""\bquitp\s*\(|["']points """)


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
    is_percent = package.root.find("judging[@treat-points-from-checker-as-percent='true']") is not None
    # Where the tests have no points and the checker accepts only by giving some, those are the score.
    source = source_of(checker.after or checker)
    is_unbounded = not (is_scored or is_percent or _SAYS_OK.search(source)) and _GIVES_POINTS.search(source)

    def checked(test: Test) -> Test:
        full = 100.0 if is_percent else None if is_unbounded else test.points
        points = test.points if is_scored else None
        return replace(test, checker=_fitted(checker, test, full), points=points)

    groups = {}
    for name, members in sets.items():
        tests = tuple(_test(package, testset, name, element, number) for element, number in members)
        policy = declared.get(name, Element("group"))
        if is_scored:
            group = _scored(package, Group(name, tests), policy)
        else:
            group = Group(name, tests, passes=Passes.ALWAYS) if is_unbounded else pass_fail(name, tests)
        depends = tuple(each.get("group", "") for each in policy.iterfind("dependencies/dependency"))
        groups[name] = replace(group.with_tests(checked), depends=depends)
    ordered = tuple(groups[name] for name in dependency_order(groups, str(package.path)))
    total = round(sum(each.points or 0 for each in ordered), 6) if is_scored else None
    root = (
        Group("", ordered, total, passes=Passes.ALWAYS)
        if is_scored or is_unbounded
        else pass_fail("", ordered)
    )
    return root.hiding({test.name for test in root if not test.is_shown})


def _points(package: Descriptor, element: Element) -> float:
    return package.number(element.get("points", "0"), f"the points of a {element.tag}")


def _scored(package: Descriptor, group: Group, policy: Element) -> Group:
    """A group's points are its tests'. If they have none, they share the group's own."""
    kind = policy.get("points-policy", "each-test")
    if kind not in ("each-test", "complete-group"):
        package.fail(f"group {group.name} has the points policy '{kind}', which is not supported")
    total = sum(test.points or 0 for test in group)
    if not total and (total := _points(package, policy)):
        share = total / len(group.members)
        group = group.with_tests(lambda test: replace(test, points=share))
    if kind == "each-test":
        return replace(group, points=total, passes=Passes.ALWAYS)
    return replace(group, points=total, passes=Passes.ALL, stop=StopAfter.TIMEOUT)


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


def _fitted(checker: Checker, test: Test, full_points: float | None) -> Checker:
    # Older testlib takes a fourth argument for a report file, so flags go only where they are read.
    reads_flags = re.search(rb"checker\.(group|testset)\(\)", source_of(checker))
    return replace(
        checker,
        args=test.validator_args[0][1] if reads_flags else (),
        full_points=full_points,
        after=checker.after and _fitted(checker.after, test, full_points),
    )

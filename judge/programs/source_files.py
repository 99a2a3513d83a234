"""How the source files of a folder relate: which could start a program, and which a compiler is given."""

import posixpath
import re
from typing import NamedTuple

from judge.core.program import Family, Language, Sources
from judge.programs import syntax

_UNIT_TEST = r"test_(.+)|Test([A-Z].*)|(.+?)(?:_test|Tests?|\.test|\.spec)|(conftest|setup)"
_TESTING = r"unittest|pytest|def test|junit|setuptools|(?m:^\s*(assert |(describe|test|it)\())"


class Source(NamedTuple):
    name: str
    language: Language
    text: str

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.name))[0]

    def imports(self, other: "Source") -> bool:
        return syntax.imports(self.text, other.stem)

    def uses(self, other: "Source") -> bool:
        if self.language != other.language or self.text == other.text:
            return False
        if self.language.sources is Sources.IMPORTED:
            return self.imports(other)
        return any(other.name.endswith(name.lstrip("./")) for name in syntax.quoted_includes(self.text))

    def has_entry(self) -> bool:
        if self.language.family is Family.JAVA:
            return bool(syntax.java_classes(self.text)[1])
        is_script = self.language.sources is Sources.IMPORTED
        return bool(
            re.search(self.language.entry, self.text if is_script else syntax.without_comments(self.text))
        )


def starting_points(sources: list[Source]) -> list[Source]:
    """The files that could be a program's main file."""
    if len(sources) <= 1:
        return sources
    if explicit := [source for source in sources if posixpath.basename(source.name) == "__main__.py"]:
        return explicit

    def is_root(source: Source) -> bool:
        return source.stem != "__init__" and not any(other.uses(source) for other in sources)

    def drives_others(source: Source) -> bool:
        """A script that imports its neighbours may be the program without any input or output of its own."""
        return source.language.sources is Sources.IMPORTED and any(map(source.uses, sources))

    written = [source for source in sources if source.text.strip()] or sources
    roots = list(filter(is_root, written)) or written
    return [source for source in roots if source.has_entry() or drives_others(source)] or roots


def unit_tests(sources: list[Source]) -> list[Source]:
    """None, if without them there would be no program: a `SumTest` may be all that drives a `Sum`."""
    tests = []
    for source in sources:
        if named := re.fullmatch(_UNIT_TEST, source.stem):
            subjects = [
                other for other in sources if other.stem == named[named.lastindex or 0] and other != source
            ]
            if subjects or re.search(_TESTING, source.text):
                tests.append(source)
    return tests if tests and any(each.has_entry() for each in sources if each not in tests) else []


def compiled_files(main: Source, parts: list[Source]) -> list[Source]:
    """The files that the compiler is given, the main one first."""
    chosen, others = [main], [source for source in parts if source != main]
    if main.language.sources is Sources.IMPORTED:
        for source in chosen:
            chosen += [other for other in others if other not in chosen and source.imports(other)]
    elif main.language.sources is Sources.BESIDE:
        beside = [s for s in others if posixpath.dirname(s.name) == posixpath.dirname(main.name)]
        chosen += [source for source in beside if not source.name.endswith("_test.go")]
    elif main.language.sources is Sources.ALL:
        included = {posixpath.basename(name) for s in parts for name in syntax.quoted_includes(s.text)}
        distinct = {source.text: source for source in reversed(others) if source.text != main.text}
        chosen += [s for s in others if s in distinct.values() and posixpath.basename(s.name) not in included]
    return chosen

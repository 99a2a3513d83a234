"""How the source files of a folder relate: which could start a program, and how a compiler is given them."""

import functools
import posixpath
import re

from judge.core.program import Family, Language, Sources
from judge.core.record import record
from judge.programs.includes import includes
from judge.programs.jvm_classes import java_classes
from judge.programs.memo import remembered
from judge.programs.neighbours import stems_imported
from judge.programs.parsing import code_only

_UNIT_TEST = r"test_(.+)|Test([A-Z].*)|(.+?)(?:_test|Tests?|\.test|\.spec)|(conftest|setup)"
_ES_MODULE = r"(?m)^\s*(import\s[^\n(]*['\"]|export\s)"
_TESTING = r"unittest|pytest|def test|junit|setuptools|(?m:^\s*(assert |(describe|test|it)\())"


@record
class SourceFile:
    name: str
    language: Language
    text: str

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.name))[0]

    @functools.cached_property
    def imported(self) -> set[str]:
        return stems_imported(self.text, self.language)

    def uses(self, other: "SourceFile") -> bool:
        if self.language != other.language or self.text == other.text:
            return False
        if self.language.sources is Sources.IMPORTED:
            return other.stem in self.imported
        return any(other.name.endswith(name.lstrip("./")) for name in includes(self.text, '"'))

    def has_entry(self) -> bool:
        if self.language.family is Family.JAVA:
            return bool(java_classes(self.text).mains)
        is_script = self.language.sources is Sources.IMPORTED
        code = self.text if is_script else remembered(code_only, self.text, self.language.id)
        return re.search(self.language.entry, code) is not None


def starting_points(sources: list[SourceFile]) -> list[SourceFile]:
    """The files that could be a program's main file."""
    if len(sources) <= 1:
        return sources
    if explicit := [source for source in sources if posixpath.basename(source.name) == "__main__.py"]:
        return explicit

    def is_root(source: SourceFile) -> bool:
        return source.stem != "__init__" and not any(other.uses(source) for other in sources)

    def drives_others(source: SourceFile) -> bool:
        """A script that imports its neighbours may be the program without any input or output of its own."""
        return source.language.sources is Sources.IMPORTED and any(map(source.uses, sources))

    written = [source for source in sources if source.text.strip()] or sources
    roots = list(filter(is_root, written)) or written
    return [source for source in roots if source.has_entry() or drives_others(source)] or roots


def unit_tests(sources: list[SourceFile]) -> list[SourceFile]:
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


def compiled_files(main: SourceFile, parts: list[SourceFile]) -> list[SourceFile]:
    """The files that the compiler is given, the main one first."""
    chosen, others = [main], [source for source in parts if source != main]
    if main.language.sources is Sources.IMPORTED:
        for source in chosen:
            chosen += [other for other in others if other not in chosen and other.stem in source.imported]
    elif main.language.sources is Sources.BESIDE:
        beside = [s for s in others if posixpath.dirname(s.name) == posixpath.dirname(main.name)]
        chosen += [source for source in beside if not source.name.endswith("_test.go")]
    elif main.language.sources is Sources.ALL:
        included = {posixpath.basename(name) for s in parts for name in includes(s.text, '"')}
        distinct = {source.text: source for source in reversed(others) if source.text != main.text}
        chosen += [s for s in others if s in distinct.values() and posixpath.basename(s.name) not in included]
    return chosen


def build_names(files: list[str], compiled: list[SourceFile], is_alone: bool) -> dict[str, str]:
    """Names that the toolchain accepts: neutral for a lone file, the public class for Java."""
    language, texts = compiled[0].language, {source.name: source.text for source in compiled}
    shared = posixpath.commonpath([posixpath.dirname(file) for file in files])
    usual = (".py",) if language.family is Family.PYTHON else language.extensions[:1]
    names = {}
    for file in files:
        stem, suffix = posixpath.splitext(file.removeprefix(shared + "/"))
        if file in texts and suffix.lower() not in language.extensions:
            stem = stem.removesuffix("".join(usual))  # As in a.py.txt.
        is_known = suffix.lower() in language.extensions
        suffix = suffix.lower() if is_known else suffix
        if file in texts and usual and (not is_known or (is_alone and language.sources != Sources.IMPORTED)):
            suffix = usual[0]
        if file in texts and language.family is Family.JAVA:
            public = java_classes(texts[file]).public
            stem = posixpath.join(posixpath.dirname(stem), public or "Main") if public or is_alone else stem
        elif file in texts and is_alone:
            stem = posixpath.join(posixpath.dirname(stem), "main")
            suffix = ".mjs" if suffix == ".js" and re.search(_ES_MODULE, texts[file]) else suffix
        names[file] = stem + suffix
    return names

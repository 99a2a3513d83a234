"""problem.xml, and the files and programs that it names."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NoReturn
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from judge.core.errors import UsageError
from judge.core.program import Language, Program
from judge.core.rules import Checker
from judge.core.text import MIB, decode, one_line
from judge.problems.package_files import inside
from judge.programs.definitions import language_named
from judge.programs.includes import includes
from judge.programs.neighbours import stems_imported
from judge.programs.recognise import recognise

_MAX_BYTES = 16 * MIB
_LANGUAGES = {
    "python.2": "python2",
    "python.pypy2": "python2",
    "python.pypy3": "pypy",
    "c.": "c",
    "cpp.": "cpp",
}
"""Source types, by how they begin, that say more than a file's extension."""


class Descriptor:
    def __init__(self, folder: Path, languages: Sequence[Language]) -> None:
        self.folder, self.path, self._languages = folder, folder / "problem.xml", languages
        self._programs: dict[str, Program] = {}
        if self.path.stat().st_size > _MAX_BYTES:
            self.fail(f"it may be at most {_MAX_BYTES // MIB} MiB")
        try:
            self.root = ElementTree.parse(inside(self.path, folder)).getroot()
        except ElementTree.ParseError as error:
            raise UsageError(f"{self.path}:{error.position[0]}: not valid XML: {error}") from None
        except (ValueError, LookupError) as error:
            self.fail(f"its encoding cannot be read: {error}")

    def fail(self, message: str) -> NoReturn:
        raise UsageError(f"{self.path}: {message}")

    def number(self, written: str | None, what: str, least: float = 0, most: float = 1e15) -> float:
        try:
            value = float(written or "")
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            self.fail(f"{what} must be a number from {least:g} to {most:g}, not '{one_line(written or '')}'")
        return value

    def file(self, name: str) -> Path:
        return inside(self.folder / name.replace("\\", "/"), self.folder)

    def numbered_file(self, testset: Element, pattern_tag: str, number: int) -> Path:
        pattern = (testset.findtext(pattern_tag) or "").strip()
        if not re.fullmatch(r"[^%]*%0?[0-9]?d[^%]*", pattern):
            self.fail(f"<{pattern_tag}> must be a path with one number in it, such as tests/%02d")
        return self.file(pattern % number)

    def program(self, holder: Element) -> Program:
        """The <source> in an element, with the resources that it includes or imports."""
        source = holder.find("source")
        if source is None or not (name := source.get("path")):
            self.fail(f"<{holder.tag}> names no source")
        if name not in self._programs:
            self._programs[name] = self._load(self.file(name), source.get("type", ""))
        return self._programs[name]

    def _load(self, path: Path, kind: str) -> Program:
        if not path.is_file():
            raise UsageError(f"{path}: the package lacks this file")
        resources = [self.file(each.get("path", "")) for each in self.root.iterfind("files/resources/file")]
        resources += [self.file("files/testlib.h")]
        files, pending = {path.name: path.read_bytes()}, [path.name]
        for name in pending:
            for resource in resources:
                if (
                    resource.name not in files
                    and resource.is_file()
                    and self._uses(decode(files[name]), resource)
                ):
                    # Polygon has its resources on the include path, so either kind of bracket finds them.
                    quoted = f'"{resource.name}"'.encode()
                    files[name] = files[name].replace(f"<{resource.name}>".encode(), quoted)
                    files[resource.name] = resource.read_bytes()
                    pending.append(resource.name)
        stated = next((language for start, language in _LANGUAGES.items() if kind.startswith(start)), None)
        try:
            forced = language_named(stated, self._languages) if stated else None
            program = recognise(path.name, str(path), files, self._languages, forced, [path.name], True)
        except UsageError as error:
            raise UsageError(f"{path}: {error}") from None
        return replace(program, notes=())

    def _uses(self, source: str, resource: Path) -> bool:
        if language := {".py": "python", ".pas": "pascal"}.get(resource.suffix):
            stems = stems_imported(source, language_named(language, self._languages))
            return resource.stem.lower() in map(str.lower, stems)
        return resource.name in includes(source)


def source_of(checker: Checker) -> bytes:
    """Its main file, without comments and without any copy of testlib that was pasted in."""
    source = dict(checker.program.files)[checker.program.main] if checker.program else b""
    return re.sub(rb"(?ms)#ifndef _TESTLIB_H_.*^#endif|^\s*//[^\n]*|/\*.*?\*/", b"", source)

"""Finds the one program among a set of files, or says why there is not exactly one."""

import fnmatch
import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.errors import UsageError
from judge.languages import syntax
from judge.model.program import Family, Language, Program, Sources
from judge.text import one_line

_LOOKS_LIKE_CPP = re.compile(rb"using\s+namespace|std::|#\s*include\s*<[\w/+]+>|<bits/")
_LOOKS_LIKE_A_MODULE = re.compile(r"^\s*(import\s[^\n(]*['\"]|export\s)", re.M)


class NoProgramError(UsageError):
    pass


class AmbiguousProgramError(UsageError):
    pass


class _Source(NamedTuple):
    name: str
    language: Language
    text: str

    def imports(self, other: "_Source") -> bool:
        return syntax.imports(self.text, posixpath.splitext(posixpath.basename(other.name))[0])

    def uses(self, other: "_Source") -> bool:
        if self.language != other.language or self.text == other.text:
            return False
        if self.language.sources is Sources.IMPORTED:
            return self.imports(other)
        return any(other.name.endswith(name.lstrip("./")) for name in syntax.quoted_includes(self.text))


def extension(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def language_of(name: str, content: bytes, languages: Sequence[Language]) -> Language | None:
    # .C is C++ by one convention, and C from a system that shouts.
    suffix = ".cpp" if name.endswith(".C") and _LOOKS_LIKE_CPP.search(content) else extension(name)
    return next((language for language in languages if suffix in language.extensions), None)


def listing(names: Sequence[str], most: int = 8) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(one_line(name, 80) for name in names[:most]) + more


def recognise(
    name: str,
    path: str,
    files: Mapping[str, bytes],
    languages: Sequence[Language],
    forced: Language | None = None,
    entry: Sequence[str] = (),
    keep_all: bool = False,
) -> Program:
    """`entry` holds patterns that settle which of several programs is meant. `keep_all` keeps data files."""
    by_file = _languages_of(files, languages, forced)
    converted = {
        file: syntax.to_utf8(content, file in by_file and by_file[file].family is Family.PYTHON)
        for file, content in files.items()
        if file in by_file or extension(file).startswith(".h")
    }
    sources = [_Source(file, language, converted[file][0].decode()) for file, language in by_file.items()]
    starts = _starting_points(sources)
    main = _choose(starts, entry)
    language, rivals = main.language, [source.name for source in starts if source != main]
    parts = [source for source in sources if source.language == language and source.name not in rivals]
    kept = [source.name for source in parts]
    kept += [f for f in files if f not in by_file and (keep_all or extension(f) in language.companions)]
    contents = {file: converted.get(file, (files[file], "")) for file in kept}
    notes = [
        f"{posixpath.basename(file)} was converted from {encoding} to UTF-8"
        for file, (_, encoding) in contents.items()
        if encoding
    ]
    if any(source.text != main.text for source in starts):
        notes.append(f"ran {main.name}, not {listing(rivals)}")
    compiled = _compiled(main, parts)
    names = _build_names(kept, compiled, is_alone=len(parts) == 1)
    original = posixpath.basename(main.name)
    classes = syntax.java_classes(main.text)[1] if language.family is Family.JAVA else [""]
    return Program(
        name=name,
        path=path,
        language=language,
        files=tuple(sorted((names[file], content) for file, (content, _) in contents.items())),
        main=names[main.name],
        sources=tuple(names[source.name] for source in compiled),
        entry_class=classes[0] if classes else "",
        original_main=original if original != posixpath.basename(names[main.name]) else "",
        notes=tuple(notes),
        defect="" if classes else "no class has a main method",
    )


def _languages_of(
    files: Mapping[str, bytes], languages: Sequence[Language], forced: Language | None
) -> dict[str, Language]:
    found = {file: language_of(file, content, languages) for file, content in sorted(files.items())}
    if forced:  # The files of a language with the same syntax, as Python's are to PyPy, are its too.
        akin = [file for file, language in found.items() if language and language.entry == forced.entry]
        found = dict.fromkeys(found if len(found) == 1 else akin, forced)
    known = {file: language for file, language in found.items() if language}
    if not known:
        names = listing(sorted(files)) or "no files"
        raise NoProgramError(f"no source file in a known language among: {names}")
    return {file: language for file, language in known.items() if not language.fallback} or known


def _starting_points(sources: list[_Source]) -> list[_Source]:
    """The files that could be a program's main file."""
    if len(sources) == 1:
        return sources
    if explicit := [source for source in sources if posixpath.basename(source.name) == "__main__.py"]:
        return explicit

    def is_root(source: _Source) -> bool:
        return not source.name.endswith("__init__.py") and not any(other.uses(source) for other in sources)

    def has_entry(source: _Source) -> bool:
        if source.language.family is Family.JAVA:
            return bool(syntax.java_classes(source.text)[1])
        if source.language.sources is not Sources.IMPORTED:
            return bool(re.search(source.language.entry, syntax.without_comments(source.text)))
        # A script that imports its neighbours may be the program without doing any input or output itself.
        return bool(re.search(source.language.entry, source.text)) or any(map(source.uses, sources))

    written = [source for source in sources if source.text.strip()] or sources
    roots = list(filter(is_root, written)) or written
    return list(filter(has_entry, roots)) or roots


def _choose(starts: list[_Source], entry: Sequence[str]) -> _Source:
    for pattern in ("*", *entry):
        matching = [s for s in starts if fnmatch.fnmatchcase(f"/{s.name}".lower(), f"*/{pattern}".lower())]
        if len({source.text for source in matching}) == 1:  # Copies of one file are not a choice.
            return min(matching, key=lambda source: (source.name.count("/"), source.name))
    names = listing([source.name for source in starts])
    raise AmbiguousProgramError(f"more than one file could be the program: {names}")


def _compiled(main: _Source, parts: list[_Source]) -> list[_Source]:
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


def _build_names(files: list[str], compiled: list[_Source], is_alone: bool) -> dict[str, str]:
    """Names that the toolchain accepts: neutral for a lone file, the public class for Java."""
    language, texts = compiled[0].language, {source.name: source.text for source in compiled}
    shared = posixpath.commonpath([posixpath.dirname(file) for file in files])
    usual = (".py",) if language.id == "pypy" else language.extensions[:1]
    names = {}
    for file in files:
        stem, suffix = posixpath.splitext(file.removeprefix(shared + "/"))
        is_known = suffix.lower() in language.extensions
        suffix = suffix.lower() if is_known else suffix
        if file in texts and usual and (not is_known or (is_alone and language.sources != Sources.IMPORTED)):
            suffix = usual[0]
        if file in texts and language.family is Family.JAVA:
            public = syntax.java_classes(texts[file])[0]
            stem = posixpath.join(posixpath.dirname(stem), public or "Main") if public or is_alone else stem
        elif file in texts and is_alone:
            stem = posixpath.join(posixpath.dirname(stem), "main")
            suffix = ".mjs" if suffix == ".js" and _LOOKS_LIKE_A_MODULE.search(texts[file]) else suffix
        names[file] = stem + suffix
    if len(set(names.values())) < len(names):
        clashing = [file for file in files if list(names.values()).count(names[file]) > 1]
        raise AmbiguousProgramError(f"these files would be built under one name: {listing(clashing)}")
    return names

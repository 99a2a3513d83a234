"""Finds the one program among a set of files, or says why there is not exactly one."""

import fnmatch
import posixpath
import re
from collections.abc import Mapping, Sequence

from judge.errors import UsageError
from judge.languages import syntax
from judge.model.program import Language, Program
from judge.text import one_line

_LOOKS_LIKE_CPP = re.compile(rb"using\s+namespace|std::|#\s*include\s*<[\w/+]+>|<bits/")
_LOOKS_LIKE_A_MODULE = re.compile(rb"^\s*(import\s[^\n(]*['\"]|export\s)", re.M)


class NoProgramError(UsageError):
    pass


class AmbiguousProgramError(UsageError):
    pass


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
    found = {file: language_of(file, content, languages) for file, content in sorted(files.items())}
    if forced:  # The files of a language with the same syntax, as Python's are to PyPy, are its too.
        akin = [
            f
            for f, own in found.items()
            if own == forced or (own and own.entry == forced.entry) or len(found) == 1
        ]
        found = dict.fromkeys(akin, forced)
    by_file = {file: language for file, language in found.items() if language}
    by_file = {file: language for file, language in by_file.items() if not language.fallback} or by_file
    if not by_file:
        raise NoProgramError(
            f"no source file in a known language among: {listing(sorted(files)) or 'no files'}"
        )
    texts, notes = {}, {}
    for file, language in by_file.items():
        texts[file], notes[file] = syntax.to_utf8(
            files[file], honours_coding_line="__main__" in language.entry
        )
    starts = _starting_points(by_file, texts)
    main = _choose(starts, texts, entry)
    language = by_file[main]
    rivals = set(starts) - {main}
    own = {file: texts[file] for file in by_file if by_file[file] == language and file not in rivals}
    for file, content in files.items():
        if file not in by_file and (keep_all or extension(file) in language.companions):
            is_header = extension(file).startswith(".h")
            own[file], notes[file] = syntax.to_utf8(content, False) if is_header else (content, "")
    said = [f"{posixpath.basename(f)} was converted from {notes[f]} to UTF-8" for f in own if notes[f]]
    if len({texts[start] for start in starts}) > 1:
        said.append(f"ran {main}, not {listing(sorted(rivals))}")
    sources = _compiled(main, [file for file in own if file in by_file], texts, language)
    return _under_build_names(
        name, path, language, own, main, sources, said, len(set(by_file) & set(own)) == 1
    )


def _starting_points(by_file: Mapping[str, Language], texts: Mapping[str, bytes]) -> list[str]:
    """The files that could be a program's main file."""
    decoded = {file: text.decode("utf-8", "replace") for file, text in texts.items()}
    if len(decoded) == 1:
        return list(decoded)
    if explicit := [file for file in decoded if posixpath.basename(file) == "__main__.py"]:
        return explicit

    def is_used(file: str) -> bool:
        stem = posixpath.splitext(posixpath.basename(file))[0]
        others = [
            text
            for other, text in decoded.items()
            if by_file[other] == by_file[file] and text != decoded[file]
        ]
        if by_file[file].sources != "imported":
            return any(
                file.endswith(included.lstrip("./"))
                for text in others
                for included in syntax.quoted_includes(text)
            )
        return stem == "__init__" or any(syntax.imports(text, stem) for text in others)

    def has_entry(file: str) -> bool:
        language, text = by_file[file], decoded[file]
        if language.entry == "java":
            return bool(syntax.java_classes(text)[1])
        return bool(
            re.search(
                language.entry, text if language.sources == "imported" else syntax.without_comments(text)
            )
        )

    written = [file for file in decoded if decoded[file].strip()] or list(decoded)
    roots = [file for file in written if not is_used(file)] or written
    # A script that imports its neighbours may be the program without doing any input or output itself.
    drives = {
        file
        for file in roots
        if by_file[file].sources == "imported"
        and any(
            syntax.imports(decoded[file], posixpath.splitext(posixpath.basename(f))[0])
            for f in decoded
            if f != file
        )
    }
    return [file for file in roots if has_entry(file) or file in drives] or roots


def _choose(starts: list[str], texts: Mapping[str, bytes], entry: Sequence[str]) -> str:
    choices = [starts]
    for pattern in map(str.lower, entry):
        choices.append(
            [
                f
                for f in starts
                if any(fnmatch.fnmatchcase(f.lower(), each) for each in (pattern, f"*/{pattern}"))
            ]
        )
    for choice in choices:
        if len({texts[file] for file in choice}) == 1:  # Copies of one file are not a choice.
            return min(choice, key=lambda file: (file.count("/"), file))
    raise AmbiguousProgramError(f"more than one file could be the program: {listing(starts)}")


def _compiled(main: str, files: list[str], texts: Mapping[str, bytes], language: Language) -> list[str]:
    decoded = {file: texts[file].decode("utf-8", "replace") for file in files}
    chosen = [main]
    if language.sources == "imported":
        for file in chosen:
            stems = {
                other: posixpath.splitext(posixpath.basename(other))[0]
                for other in files
                if other not in chosen
            }
            chosen += [other for other, stem in stems.items() if syntax.imports(decoded[file], stem)]
    elif language.sources == "beside":
        beside = [file for file in files if posixpath.dirname(file) == posixpath.dirname(main)]
        chosen += [file for file in beside if file != main and not file.endswith("_test.go")]
    elif language.sources == "all":
        included = {
            posixpath.basename(each) for text in decoded.values() for each in syntax.quoted_includes(text)
        }
        distinct = {texts[file]: file for file in reversed(files) if texts[file] != texts[main]}
        chosen += sorted(file for file in distinct.values() if posixpath.basename(file) not in included)
    return chosen


def _under_build_names(
    name: str,
    path: str,
    language: Language,
    files: dict[str, bytes],
    main: str,
    sources: list[str],
    notes: list[str],
    is_alone: bool,
) -> Program:
    """Names that the toolchain accepts: neutral for a lone file, the public class for Java."""
    shared = posixpath.commonpath([posixpath.dirname(file) for file in files])
    names, entry_class, defect = {}, "", ""
    for file, content in files.items():
        stem, suffix = posixpath.splitext(file.removeprefix(shared + "/"))
        folder = posixpath.dirname(stem)
        if (
            file in sources
            and (suffix.lower() not in language.extensions or is_alone)
            and language.extensions
        ):
            keeps = language.sources == "imported" and suffix.lower() in language.extensions
            suffix = suffix.lower() if keeps else ".py" if language.id == "pypy" else language.extensions[0]
        elif suffix.lower() in language.extensions:
            suffix = suffix.lower()
        if language.entry == "java" and file in sources:
            public, mains = syntax.java_classes(content.decode("utf-8", "replace"))
            stem = posixpath.join(folder, public or "Main") if public or is_alone else stem
            if file == main:
                entry_class, defect = (mains[0], "") if mains else ("", "no class has a main method")
        elif is_alone and file == main:
            stem = posixpath.join(folder, "main")
            suffix = ".mjs" if suffix == ".js" and _LOOKS_LIKE_A_MODULE.search(content) else suffix
        names[file] = stem + suffix
    if len(set(names.values())) < len(names):
        clashing = [file for file in files if list(names.values()).count(names[file]) > 1]
        raise AmbiguousProgramError(f"these files would be built under one name: {listing(clashing)}")
    original = posixpath.basename(main)
    return Program(
        name,
        path,
        language,
        tuple(sorted((names[file], content) for file, content in files.items())),
        names[main],
        tuple(names[file] for file in sources),
        entry_class,
        original if original != posixpath.basename(names[main]) else "",
        tuple(notes),
        defect,
    )

"""Finds the one program among a set of files, or says why there is not exactly one."""

import fnmatch
import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from judge.errors import UsageError
from judge.languages import detection, syntax
from judge.languages.detection import extension as extension
from judge.languages.detection import language_of as language_of
from judge.languages.source_text import Converted, to_utf8
from judge.model.program import Family, Language, Program, Sources
from judge.text import one_line

_LOOKS_LIKE_A_MODULE = re.compile(r"^\s*(import\s[^\n(]*['\"]|export\s)", re.M)
_UNIT_TEST = r"test_(.+)|Test([A-Z].*)|(.+?)(?:_test|Tests?|\.test|\.spec)|(conftest|setup)"
_TESTING = r"unittest|pytest|def test|junit|setuptools|(?m:^\s*(assert |(describe|test|it)\())"


class NoProgramError(UsageError):
    pass


class AmbiguousProgramError(UsageError):
    pass


class _Source(NamedTuple):
    name: str
    language: Language
    text: str

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.name))[0]

    def imports(self, other: "_Source") -> bool:
        return syntax.imports(self.text, other.stem)

    def uses(self, other: "_Source") -> bool:
        if self.language != other.language or self.text == other.text:
            return False
        if self.language.sources is Sources.IMPORTED:
            return self.imports(other)
        return any(other.name.endswith(name.lstrip("./")) for name in syntax.quoted_includes(self.text))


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
    *,
    among: Collection[str] = (),
    encoding: str = "",
) -> Program:
    """The main file is one of `among`, if given; `entry` holds patterns that settle any doubt that is left.

    `keep_all` keeps data files; with `among`, it says that every file is a part of this program.
    """
    by_file, guesses = _languages_of(files, languages, forced, among)
    converted = {
        file: to_utf8(files[file], encoding, language.family is Family.PYTHON)
        for file, language in by_file.items()
    }
    sources = [
        _Source(file, language, converted[file].content.decode()) for file, language in by_file.items()
    ]
    tests = [each.name for each in sources if each.name not in among and _is_unit_test(each, sources)]
    if keep_all and among or len(tests) == len(sources):
        tests = []
    starts = _starting_points([source for source in sources if source.name not in tests])
    allowed = [source for source in sources if source.name in among]
    main = _choose([s for s in starts if s in allowed] or _starting_points(allowed) or starts, entry)
    language, rivals = main.language, [source.name for source in starts if source != main]
    rivals = [] if keep_all and among else rivals
    parts = [source for source in sources if source.language == language and source.name not in rivals]
    parts = [part for part in parts if part.name not in tests or main.uses(part)]
    contents = {source.name: converted[source.name] for source in parts}
    left_out = {*contents, *rivals, *tests}
    others = {file: content for file, content in files.items() if file not in left_out}
    contents |= _companions(others, parts, keep_all, encoding)
    notes = [guesses[source.name] for source in parts if source.name in guesses]
    notes += [
        f"{posixpath.basename(file)} was converted from {each.encoding_name} to UTF-8"
        for file, each in contents.items()
        if each.encoding
    ]
    if any(source.text != main.text for source in starts if source.name in rivals):
        notes.append(f"ran {main.name}, not {listing(rivals)}")
    compiled = _compiled(main, parts)
    names = _build_names(list(contents), compiled, is_alone=len(parts) == 1)
    original, built_as = posixpath.basename(main.name), posixpath.basename(names[main.name])
    classes = syntax.java_classes(main.text)[1] if language.family is Family.JAVA else []
    return Program(
        name=name,
        path=path,
        language=language,
        files=tuple(sorted((names[file], each.content) for file, each in contents.items())),
        main=names[main.name],
        sources=tuple(names[source.name] for source in compiled),
        entry_class=(classes[0] or built_as.removesuffix(".java")) if classes else "",
        original_main=original if original != built_as else "",
        notes=tuple(notes),
        defect="no class has a main method" if language.family is Family.JAVA and not classes else "",
        is_guessed=main.name in guesses,
        encoding=converted[main.name].encoding,
    )


def _languages_of(
    files: Mapping[str, bytes], languages: Sequence[Language], forced: Language | None, among: Collection[str]
) -> tuple[dict[str, Language], dict[str, str]]:
    """The language of each source file, and a note for each that had to be guessed."""
    found = {file: language_of(file, content, languages) for file, content in sorted(files.items())}
    unknown = [file for file, language in found.items() if language is None]
    known = {file: language for file, language in found.items() if language}
    if forced:  # The files of a language with the same syntax, as Python's are to PyPy, are its too.
        known = {
            file: forced for file, each in known.items() if each.entry == forced.entry or len(files) == 1
        }
    if any(not each.fallback for each in known.values()):
        known = {file: each for file, each in known.items() if not each.fallback or file in among}
    notes = {}
    if not any(file in known for file in among or files):
        companions = {suffix for each in languages if each.family is Family.C for suffix in each.companions}
        unknown = [file for file in unknown if extension(file) not in companions]
        guesses = {file: detection.guess_language(file, files[file], languages) for file in unknown}
        guessed = {file: guess for file, guess in guesses.items() if guess}
        if forced:
            texts = [file for file in unknown if detection.possible_program(file, files[file], languages)]
            known |= dict.fromkeys(guessed or texts, forced)
        else:
            known |= {file: guess.language for file, guess in guessed.items()}
            notes = {file: f"{posixpath.basename(file)} {guess}" for file, guess in guessed.items()}
    if not any(file in known for file in among or files):
        names = listing(sorted(among or files)) or "no files"
        raise NoProgramError(f"no source file in a known language among: {names}")
    return known, notes


def _companions(
    others: Mapping[str, bytes], parts: list[_Source], keep_all: bool, encoding: str
) -> dict[str, Converted]:
    """The headers and data files that go with the sources. A header may have no extension at all."""
    language = parts[0].language
    kept = {file for file in others if keep_all or extension(file) in language.companions}
    headers = {
        file: to_utf8(others[file], encoding) for file in sorted(kept) if extension(file).startswith(".h")
    }
    bare = set(others) - set(headers) if language.family is Family.C else set()
    texts = [source.text for source in parts] + [header.content.decode() for header in headers.values()]
    for text in texts:
        for included in syntax.includes(text) if bare else ():
            for file in sorted(each for each in bare if f"/{each}".endswith("/" + included.lstrip("./"))):
                bare.remove(file)
                headers[file] = to_utf8(others[file], encoding)
                texts.append(headers[file].content.decode())
    return {file: Converted(others[file]) for file in sorted(kept)} | headers


def _starting_points(sources: list[_Source]) -> list[_Source]:
    """The files that could be a program's main file."""
    if len(sources) <= 1:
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


def _is_unit_test(source: _Source, sources: list[_Source]) -> bool:
    named = re.fullmatch(_UNIT_TEST, source.stem)
    if not named:
        return False
    tests_another = any(other.stem == named[named.lastindex or 0] for other in sources if other != source)
    return tests_another or re.search(_TESTING, source.text) is not None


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

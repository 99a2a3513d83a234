"""Finds the one program among a set of files, or says why there is not exactly one."""

import fnmatch
import posixpath
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from judge.core.errors import UsageError
from judge.core.program import Family, Language, Program
from judge.core.text import one_line
from judge.programs import detection
from judge.programs.detection import extension, language_of
from judge.programs.includes import includes
from judge.programs.jvm_classes import java_classes, scala_main
from judge.programs.source_files import SourceFile, build_names, compiled_files, starting_points, unit_tests
from judge.programs.source_text import Converted, to_utf8


class NoProgramError(UsageError):
    pass


class AmbiguousProgramError(UsageError):
    pass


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
        SourceFile(file, language, converted[file].content.decode()) for file, language in by_file.items()
    ]
    is_one_program = keep_all and bool(among)
    tests = [] if is_one_program else [each for each in unit_tests(sources) if each.name not in among]
    starts = starting_points([source for source in sources if source not in tests])
    allowed = [source for source in sources if source.name in among]
    main = _choose([s for s in starts if s in allowed] or starting_points(allowed) or starts, entry)
    language = main.language
    rivals = [] if is_one_program else [source for source in starts if source != main]
    left_out = {source.name for source in rivals} | {test.name for test in tests if not main.uses(test)}
    parts = [source for source in sources if source.language == language and source.name not in left_out]
    contents = {source.name: converted[source.name] for source in parts}
    others = {
        file: content for file, content in files.items() if file not in left_out and file not in contents
    }
    contents |= _companions(others, parts, keep_all, encoding)
    notes = [guesses[each.name].note_on(each.name) for each in parts if each.name in guesses]
    notes += [
        f"{posixpath.basename(file)} was converted from {each.encoding} to UTF-8"
        for file, each in contents.items()
        if each.encoding
    ]
    if any(rival.text != main.text for rival in rivals):
        notes.append(f"ran {main.name}, not {listing([rival.name for rival in rivals])}")
    compiled = compiled_files(main, parts)
    names = build_names(list(contents), compiled, is_alone=len(parts) == 1)
    _require_distinct(names)
    original, built_as = posixpath.basename(main.name), posixpath.basename(names[main.name])
    entry_class, defect = _entry_class(main, built_as)
    program = Program(
        name=name,
        path=path,
        language=language,
        files=tuple(sorted((names[file], each.content) for file, each in contents.items())),
        main=names[main.name],
        sources=tuple(names[source.name] for source in compiled),
        entry_class=entry_class,
        original_main=original if original != built_as else "",
        given_main=main.name,
        notes=tuple(notes),
        defect=defect,
        is_guessed=main.name in guesses and guesses[main.name].evidence == "text",
    )
    return program if forced else _as_its_first_line_says(program)


def _as_its_first_line_says(program: Program) -> Program:
    """Python 2 that says so after `#!` is that under any name. Python 3 with a stale line is left alone."""
    older = program.language.otherwise
    if not older or not detection.language_running(
        detection.shebang(dict(program.files)[program.main]), [older]
    ):
        return program
    from judge.programs import python_2  # Few programs need it.

    if not (python_2.has_old_syntax(program) or any(python_2.old_names(program))):
        return program
    note = detection.LanguageGuess(older, "first line").note_on(program.in_own_words(program.main))
    return replace(program, language=older, notes=(*program.notes, note))


def _entry_class(main: SourceFile, built_as: str) -> tuple[str, str]:
    """The class that the JVM is to start, or else why there is none."""
    if main.language.family is Family.JAVA:
        classes = java_classes(main.text).mains
        if not classes:
            return "", "no class has a main method"
        return classes[0] or built_as.removesuffix(".java"), ""
    if main.language.family is Family.SCALA:
        name = scala_main(main.text)
        return name, "" if name else "no object has a main method or extends App"
    return "", ""


def _languages_of(
    files: Mapping[str, bytes], languages: Sequence[Language], forced: Language | None, among: Collection[str]
) -> tuple[dict[str, Language], dict[str, detection.LanguageGuess]]:
    """The language of each source file, and the guesses among those."""
    found = {file: language_of(file, content, languages) for file, content in sorted(files.items())}
    unknown = [file for file, language in found.items() if language is None]
    known = {file: language for file, language in found.items() if language}
    if forced:  # The files of a language with the same syntax, as Python's are to PyPy, are its too.
        known = {
            file: forced for file, each in known.items() if each.entry == forced.entry or len(files) == 1
        }
    taken: dict[str, detection.LanguageGuess] = {}
    if not any(file in known and (among or not known[file].fallback) for file in among or files):
        headers = {suffix for each in languages if each.family is Family.C for suffix in each.companions}
        unknown = [file for file in unknown if extension(file) not in headers]
        guesses = {file: detection.guess_language(file, files[file], languages) for file in unknown}
        guessed = {file: guess for file, guess in guesses.items() if guess}
        if not forced:
            known |= {file: guess.language for file, guess in guessed.items()}
            taken = guessed
        elif among or not known:
            texts = [file for file in unknown if detection.possible_program(file, files[file], languages)]
            known |= dict.fromkeys(guessed or texts, forced)
    if any(not each.fallback for each in known.values()):
        known = {file: each for file, each in known.items() if not each.fallback or file in among}
    if not any(file in known for file in among or files):
        names = listing(sorted(among or files)) or "no files"
        raise NoProgramError(f"no source file in a known language among: {names}")
    return known, taken


def _companions(
    others: Mapping[str, bytes], parts: list[SourceFile], keep_all: bool, encoding: str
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
        for included in includes(text) if bare else ():
            for file in sorted(each for each in bare if f"/{each}".endswith("/" + included.lstrip("./"))):
                bare.remove(file)
                headers[file] = to_utf8(others[file], encoding)
                texts.append(headers[file].content.decode())
    return {file: Converted(others[file] or b"") for file in sorted(kept)} | headers


def _choose(starts: list[SourceFile], entry: Sequence[str]) -> SourceFile:
    for pattern in ("*", *entry):
        matching = [s for s in starts if fnmatch.fnmatchcase(f"/{s.name}".lower(), f"*/{pattern}".lower())]
        if len({source.text for source in matching}) == 1:  # Copies of one file are not a choice.
            return min(matching, key=lambda source: (source.name.count("/"), source.name))
    names = listing([source.name for source in starts])
    raise AmbiguousProgramError(f"more than one file could be the program: {names}")


def _require_distinct(names: Mapping[str, str]) -> None:
    counts = Counter(names.values())
    if clashing := [file for file, name in names.items() if counts[name] > 1]:
        raise AmbiguousProgramError(f"these files would be built under one name: {listing(clashing)}")

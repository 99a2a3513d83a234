"""The problem's own main programs: a teacher's driver, an IOI grader, a package's included files."""

import posixpath
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.errors import UsageError
from judge.core.options import StrPath
from judge.core.program import Family, Language, Program, Sources
from judge.programs.detection import extension, language_of
from judge.programs.functions import python
from judge.programs.functions.adapters import adapter_for, grammar_of
from judge.programs.functions.declarations import DRIVER, with_files
from judge.programs.neighbours import names_imported
from judge.programs.snapshot import load_program, read_files
from judge.programs.source_files import SourceFile

ANY_LANGUAGE = Language("default", "any other language")
"""Of a driver that only adds files, for the languages that have none of their own."""
_SHORTEST_SECRET = 4


def load_drivers(paths: Sequence[StrPath], languages: Sequence[Language]) -> tuple[Program, ...]:
    """A file in no language, such as a header, goes with every driver."""
    extras = [
        each
        for each in map(Path, paths)
        if each.is_file() and each.suffix and not language_of(each.name, b"", languages)
    ]
    files = {name: data for each in extras for name, data in read_files(each.parent, [each.name]).items()}
    drivers = [load_program(each, languages, trusted=True) for each in paths if Path(each) not in extras]
    for number, driver in enumerate(drivers):
        if not driver.sources:
            raise UsageError(f"{driver.path}: a driver must be a source, to be built with each candidate")
        if rival := driver_for(driver.language, drivers[:number]):
            raise UsageError(f"{rival.path} and {driver.path} are both drivers for {driver.language.name}")
    drivers = drivers or [Program("files", "", ANY_LANGUAGE, (), "")]
    return tuple(replace(each, files=tuple(sorted((dict(each.files) | files).items()))) for each in drivers)


def driver_for(language: Language, drivers: Sequence[Program]) -> Program | None:
    own = grammar_of(language) or language.id
    alike = (each for each in drivers if own == (grammar_of(each.language) or each.language.id))
    return next(alike, None) or next((each for each in drivers if each.language == ANY_LANGUAGE), None)


def private_lines(driver: Program) -> frozenset[str]:
    lines = (line.strip() for name in driver.sources for line in driver.text_of(name).splitlines())
    return frozenset(line for line in lines if len(line) >= _SHORTEST_SECRET)


def with_driver(program: Program, driver: Program) -> Program:
    """The driver's files replace the candidate's own copies, and its `main` replaces the candidate's."""
    language, grammar = program.language, grammar_of(program.language)
    theirs = {driver.in_own_words(name) for name in driver.sources}
    copies = [name for name in program.sources if name in theirs and name != program.main]
    program = replace(
        program,
        files=tuple(each for each in program.files if each[0] not in copies),
        sources=tuple(name for name in program.sources if name not in copies),
    )
    placed = {name: _place_of(name, driver, language) for name, _ in driver.files}
    files = dict(program.files) | {placed[name]: data for name, data in driver.files}
    whole = replace(program, files=tuple(sorted(files.items())))
    if language.sources in (Sources.ALL, Sources.BESIDE):
        whole = replace(whole, sources=(*program.sources, *map(placed.__getitem__, driver.sources)))
    if not _starts(driver):
        return whole
    texts = {name: program.text_of(name) for name in program.sources}
    if grammar:
        texts = {name: adapter_for(grammar).without_main(text, grammar) for name, text in texts.items()}
    whole = replace(with_files(whole, texts), entry_class=driver.entry_class, defect="")
    return (
        whole
        if language.sources in (Sources.ALL, Sources.BESIDE)
        else _imported(whole, driver, placed[driver.main])
    )


def _starts(driver: Program) -> bool:
    return (
        bool(driver.main)
        and SourceFile(driver.main, driver.language, driver.text_of(driver.main)).has_entry()
    )


def _place_of(name: str, driver: Program, language: Language) -> str:
    """A source that only the compiler needs lies in a hidden folder, which is not kept with the build."""
    if name not in driver.sources or (language.sources is Sources.IMPORTED and name != driver.main):
        return driver.in_own_words(name)
    if language.sources is Sources.ALL:
        return f".{DRIVER}/{name}"
    if language.sources is Sources.BESIDE or _starts(driver):
        return f"{DRIVER}_{posixpath.basename(name)}"
    return driver.in_own_words(name)


def _imported(whole: Program, driver: Program, script: str) -> Program:
    """The driver starts, and finds the candidate under whatever name it imports and does not have itself."""
    language, source = whole.language, driver.text_of(driver.main)
    own = {posixpath.splitext(name)[0] for name, _ in driver.files if name != driver.main}
    names = [posixpath.splitext(posixpath.basename(each))[0] for each in names_imported(source, language)]
    aliases = sorted({name for name in names if name.isidentifier()} - own)
    if language.family is Family.PYTHON and grammar_of(language):
        return _imported_by_python(whole, script, aliases, source)
    candidate, suffix = whole.text_of(whole.main), extension(whole.main)
    whole = with_files(
        whole, {name + suffix: candidate for name in aliases if name + suffix not in dict(whole.files)}
    )
    if language.sources is Sources.MAIN:  # Without `mod`, a driver in Rust shares the candidate's file.
        joined = f'{candidate}\ninclude!("{script}");\n'
        return replace(whole, sources=(script,)) if aliases else with_files(whole, {whole.main: joined})
    stem = posixpath.splitext(script)[0]
    run = tuple(
        word.replace("{main}", f"{{build}}/{script}").replace("{stem}", f"{{build}}/{stem}")
        for word in language.run
    )
    sources = (*whole.sources, script, *(name + suffix for name in aliases))
    return replace(whole, language=replace(language, run=run), sources=tuple(dict.fromkeys(sources)))


def _imported_by_python(whole: Program, script: str, names: list[str], source: str) -> Program:
    stem = posixpath.splitext(posixpath.basename(whole.in_own_words(whole.main)))[0]
    modules = re.findall(r"(?m)^\s*(?:from|import)\s+(\w+)", source)
    others = {posixpath.splitext(name)[0] for name, _ in whole.files if name != whole.main}
    unknown = [each for each in modules if each in names and each not in {*sys.stdlib_module_names, *others}]
    defined = {
        each.name
        for each in python.declarations(whole.text_of(whole.main), "python")
        if not each.takes_any_number
    }
    uses = sorted(defined & set(re.findall(r"\w+", source)))
    return python.with_main_program(whole, script, [stem] if stem in unknown else unknown[-1:], uses)

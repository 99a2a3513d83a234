"""A package's include/ folder: files for each language that are built with every submission."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from judge.core.program import Language, Program
from judge.problems.icpc.programs import Constants, filled_in
from judge.problems.package_files import files_inside
from judge.programs.detection import language_of
from judge.programs.functions.given_drivers import ANY_LANGUAGE
from judge.programs.recognise import recognise
from judge.programs.snapshot import read_files

_IDS = {"python3": "python", "python3numpy": "python", "cgmp": "c", "cppgmp": "cpp", "javaalgs4": "java"}


def included_files(package: Path, languages: Sequence[Language], constants: Constants) -> Iterator[Program]:
    """As drivers. Those in `default` go to the languages that have no folder of their own."""
    by_id = {language.id: language for language in languages} | {ANY_LANGUAGE.id: ANY_LANGUAGE}
    folders = {_IDS.get(each.name, each.name): each for each in sorted((package / "include").iterdir())}
    if ANY_LANGUAGE.id not in folders:
        yield Program("include", "", ANY_LANGUAGE, (), "")
    for name, folder in folders.items():
        if name not in by_id or not folder.is_dir():
            continue
        files, language = read_files(folder, files_inside(folder, package)), by_id[name]
        sources = [file for file in files if language_of(file, b"", [language])]
        program = Program(folder.name, str(folder), language, tuple(sorted(files.items())), "")
        if sources:
            program = recognise(
                folder.name, str(folder), files, languages, language, keep_all=True, among=sources
            )
        yield filled_in(replace(program, notes=()), constants)

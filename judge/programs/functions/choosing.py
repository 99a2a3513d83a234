"""Finds the file that holds a function, where no `main` shows which file is the program."""

import re
from collections.abc import Sequence
from pathlib import Path

from judge.core.errors import UsageError
from judge.core.program import Language, Program
from judge.core.signature import is_same_name
from judge.core.text import decode_typed
from judge.programs.data_files import without_tests
from judge.programs.detection import extension, language_of
from judge.programs.functions.adapters import adapter_for, grammar_of
from judge.programs.projects import program_in
from judge.programs.snapshot import read_files, walk_files
from judge.programs.source_files import SourceFile

_TEST_NAME = r"^[Tt]est|[_.](test|spec)s?$|Tests?$"


def with_function(
    name: str,
    files: dict[str, bytes],
    among: list[str],
    languages: Sequence[Language],
    forced: Language | None,
) -> tuple[dict[str, bytes], list[str]]:
    """The files that make up the program, and those of them that may be its main file.

    A student's own tests and trials are left out. `among` narrows the choice, if it names any file.
    """
    sources = [
        SourceFile(file, forced or language, decode_typed(content))
        for file, content in files.items()
        if (language := language_of(file, content, languages))
    ]
    holders = [source.name for source in sources if _defines(source, name)]
    chosen = (
        [file for file in holders if file in among] or among or holders or [each.name for each in sources[:1]]
    )
    needed = [source for source in sources if source.name in chosen]
    left_out = {
        source.name
        for source in sources
        if source not in needed
        and not any(each.uses(source) for each in needed)
        and (source.name in holders or source.has_entry() or re.search(_TEST_NAME, source.stem))
    }
    return {file: content for file, content in files.items() if file not in left_out}, chosen


def _defines(source: SourceFile, name: str) -> bool:
    """An import of it does not count."""
    grammar = grammar_of(source.language)
    declared = adapter_for(grammar).declarations(source.text, grammar) if grammar else []
    return any(
        is_same_name(each.name, name) and (each.parameters or not each.takes_any_number) for each in declared
    )


def load_folder(
    function: str, folder: Path, languages: Sequence[Language], forced: Language | None, encoding: str
) -> Program:
    """As `snapshot.load_program`, for a folder that holds the function."""
    kept = {suffix for language in languages for suffix in language.extensions + language.companions}
    plain = [
        language for language in languages if not language.manifests
    ]  # Its driver is built with it instead.
    try:
        files = read_files(folder, [name for name in walk_files(folder) if extension(name) in kept])
        files, among = with_function(function, without_tests(files, plain), [], plain, forced)
        name = folder.resolve().name
        return program_in(
            name, str(folder), files, plain, forced, keep_all=True, among=among, encoding=encoding
        )
    except UsageError as error:
        raise type(error)(f"{folder}: {error}") from None

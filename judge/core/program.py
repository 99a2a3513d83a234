"""Languages, and programs as snapshots of their files."""

import functools
import re
from collections.abc import Sequence
from dataclasses import field, replace
from enum import StrEnum
from typing import NamedTuple

from judge.core import store
from judge.core.record import record

Files = tuple[tuple[str, bytes], ...]
PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")
"""In a language's commands: `{main}`, but not a shell's `${name}`."""


class Sources(StrEnum):
    """Which files of a folder the compiler is given."""

    ALL = "all"
    BESIDE = "beside"
    IMPORTED = "imported"
    MAIN = "main"


class Family(StrEnum):
    """Languages whose source text the judge knows more about than a definition says."""

    OTHER = "other"
    C = "c"
    GO = "go"
    JAVA = "java"
    PYTHON = "python"
    SCALA = "scala"


@record
class Language:
    """One entry of languages.yaml; docs/languages.md explains the keys."""

    id: str
    name: str = ""
    extensions: tuple[str, ...] = ()
    compile: tuple[str, ...] = ()
    run: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    """Programs that the commands need, besides their own first words."""
    manifests: tuple[str, ...] = ()
    """For a build tool: a folder that holds a file of such a name is built by it, as a whole."""
    builds: tuple[str, ...] = ()
    """For a build tool: the languages that it is used for, if not for all."""
    sanitize: tuple[str, ...] = ()
    quick_start: tuple[str, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    readable: tuple[str, ...] = ()
    alternatives: tuple[tuple[str, str], ...] = ()
    locate: tuple[str, ...] = ()
    version: tuple[str, ...] = ("--version",)
    install: str = ""
    entry: str = ""
    sources: Sources = Sources.ALL
    fallback: bool = False
    companions: tuple[str, ...] = ()
    out_of_memory: str = ""
    precompile: str = ""
    hello: str = ""
    family: Family = Family.OTHER
    library_paths: tuple[str, ...] = ()
    older: tuple[tuple[str, tuple[str, ...]], ...] = ()
    otherwise: "Language | None" = None
    """What a program that this language refuses may really be written in."""
    marks: tuple[str, ...] = field(default=(), compare=False)
    unlike: str = field(default="", compare=False)
    imports: str = field(default="", compare=False)

    def with_flags(self, flags: Sequence[str]) -> "Language":
        """Adds to `compile`. Other compilers let a later flag win, but rustc refuses a second edition."""
        command = self.compile
        if any(flag.startswith("--edition") for flag in flags):
            command = tuple(word for word in command if not word.startswith("--edition="))
        return replace(self, compile=(*command, *flags))


@record
class Project:
    """A folder that has its own way to be built."""

    tool: Language
    files: Files
    main: str
    """The source among them that it starts from."""
    wanted: tuple[str, ...]
    """Patterns for the name of the program, should the tool make several."""
    is_only_way: bool
    """Whether its sources, without the tool, are not one program."""
    made_for: str
    """The `text_digest` of its program. One that was changed since, as a mutant is, is not this project."""


@record
class Program:
    name: str
    path: str
    language: Language
    files: Files
    main: str
    """The file to start from, under the name that it is built with."""
    sources: tuple[str, ...] = ()
    """The files that the compiler is given."""
    entry_class: str = ""
    original_main: str = ""
    """What the user calls the main file, if it is built under a neutral name."""
    given_main: str = field(default="", compare=False)
    """Which of the files that it was found among is the main one."""
    notes: tuple[str, ...] = ()
    defect: str = ""
    """Why it cannot be built, when that shows without a compiler."""
    is_guessed: bool = False
    """Whether its language was told from its text, so that the compiler has the last word."""
    function: str = ""
    """The function that was named with it, as in slug.rs:slug."""
    data: Files = ()
    """Its own files, for its working folder."""
    project: Project | None = None

    @functools.cached_property
    def digest(self) -> str:
        """Of all that decides how it behaves. Its name, path and notes do not."""
        recipe = (self.language, self.main, self.sources, self.entry_class, self.defect, self.is_guessed)
        return store.key_of(self.files, recipe, self.function, self.data, self.project)

    @property
    def text_digest(self) -> str:
        return store.key_of(self.files, self.language, self.main, self.defect)

    @property
    def without_project(self) -> "Program | None":
        """The same sources as an ordinary program, if it is a project and they are one."""
        return replace(self, project=None) if self.project and not self.project.is_only_way else None

    def text_of(self, name: str) -> str:
        return dict(self.files)[name].decode("utf-8", "replace")

    def line_of(self, name: str, number: int) -> str:
        return "".join(self.text_of(name).split("\n")[number - 1 : number])

    def in_own_words(self, message: str) -> str:
        """Puts the user's file name back into a compiler's or runtime's message."""
        return message.replace(self.main, self.original_main) if self.original_main else message


class WarningKind(StrEnum):
    """Warnings that often explain a failure, the most telling first."""

    PYTHON_2 = "python-2"
    FOLDER_SEARCH = "folder-search"
    VOID_MAIN = "void-main"
    MISSING_RETURN = "missing-return"
    WINDOWS_FORMAT = "windows-format"
    MIXED_STREAMS = "mixed-streams"
    LOST_INCREMENT = "lost-increment"
    FORMAT = "format"
    UNDEFINED = "undefined"


class BuildWarning(NamedTuple):
    kind: WarningKind
    file: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.text}"


@record
class ModuleSource:
    """A problem's Python module, with the files that it may import."""

    root: str
    module: str
    """Its path below the root."""
    files: Files

    @property
    def path(self) -> str:
        return f"{self.root}/{self.module}"

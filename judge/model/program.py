"""Languages, and programs as snapshots of their files."""

from dataclasses import dataclass
from enum import StrEnum

Files = tuple[tuple[str, bytes], ...]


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
    JAVA = "java"
    PYTHON = "python"


@dataclass(frozen=True)
class Language:
    """One entry of languages.yaml; docs/languages.md explains the keys."""

    id: str
    name: str = ""
    extensions: tuple[str, ...] = ()
    compile: tuple[str, ...] = ()
    run: tuple[str, ...] = ()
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


@dataclass(frozen=True)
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
    notes: tuple[str, ...] = ()
    defect: str = ""
    """Why it cannot be built, when that shows without a compiler."""

    @property
    def content(self) -> tuple[object, ...]:
        """All that decides how it behaves."""
        return self.language, self.files, self.main, self.sources, self.entry_class, self.defect

    def in_own_words(self, message: str) -> str:
        """Puts the user's file name back into a compiler's or runtime's message."""
        return message.replace(self.main, self.original_main) if self.original_main else message


@dataclass(frozen=True)
class ModuleSource:
    """A problem's Python module, with the files that it may import."""

    root: str
    module: str
    """Its path below the root."""
    files: Files

    @property
    def path(self) -> str:
        return f"{self.root}/{self.module}"

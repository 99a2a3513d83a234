"""The languages that have a driver. Each is a module here, and loads when it is first needed."""

import importlib
from collections.abc import Iterator
from typing import Protocol, cast

from judge.core.program import Language, Program
from judge.core.signature import is_same_name
from judge.programs.functions.declarations import Declaration, Target
from judge.programs.functions.python import parsed
from judge.programs.parsing import syntax_tree
from judge.programs.recognise import listing

DRIVEN_LANGUAGES = "Python, C, C++, Java, Rust, Go, JavaScript and TypeScript"
_GRAMMARS = {
    ".py": "python",
    ".pypy": "python",
    ".c": "c",
    ".cpp": "cpp",
    ".java": "java",
    ".rs": "rust",
    ".go": "go",
    ".js": "javascript",
    ".ts": "typescript",
}
_MODULES = {"cpp": "c", "typescript": "javascript"}


class Adapter(Protocol):
    def declarations(self, source: str, grammar: str) -> list[Declaration]:
        """The functions that a driver could call. Of two with one name, the one that counts comes first."""

    def without_main(self, source: str, grammar: str) -> str:
        """So that another main program can be built with it. Its lines keep their numbers."""

    def driven(self, target: Target, grammar: str) -> Program:
        """Raises MisdeclaredError if the declaration cannot take the signature's call."""


def grammar_of(language: Language) -> str:
    """Empty for a language that has no driver. A user's variant of a language is known by its extension."""
    if language.id in _GRAMMARS.values():
        return language.id
    return next(filter(None, map(_GRAMMARS.get, language.extensions)), "")


def adapter_for(grammar: str) -> Adapter:
    return cast(
        Adapter, importlib.import_module(f"judge.programs.functions.{_MODULES.get(grammar, grammar)}")
    )


def declared_in(program: Program) -> Iterator[tuple[str, Declaration]]:
    """Each function with its file, those of the main file first."""
    if grammar := grammar_of(program.language):
        for file in program.sources if grammar in ("c", "cpp", "java", "go") else program.sources[:1]:
            for declaration in adapter_for(grammar).declarations(program.text_of(file), grammar):
                yield file, declaration


def named_in(program: Program, name: str) -> list[tuple[str, Declaration]]:
    """Those that bear a name such as `top_k` or `Solution.topK`, in any language's custom; the best first."""
    owner, _, name = name.rpartition(".")
    found = [
        (file, each)
        for file, each in declared_in(program)
        if is_same_name(each.name, name) and each.owner.endswith(owner)
    ]
    return sorted(found, key=lambda each: (each[1].owner not in ("", "Solution"), each[1].name != name))


def found_in(program: Program, name: str) -> list[tuple[str, Declaration]]:
    """As `named_in`. But Python may define a function in ways, and in syntax, that only running it shows."""
    found = named_in(program, name)
    if (
        found
        or grammar_of(program.language) != "python"
        or not (is_broken(program) or named_in(program, "*"))
    ):
        return found
    return [(program.main, Declaration(name, 1, takes_any_number=True))]


def lack_of(program: Program, wanted: str) -> str:
    others = [each.name for _, each in declared_in(program) if each.parameters or not each.takes_any_number]
    has = f"; it has {listing(list(dict.fromkeys(others)))}" if others else ""
    return f"{program.in_own_words(program.main)} has no function {wanted}{has}"


def is_broken(program: Program) -> bool:
    """Whether a source has what looks like a syntax error."""
    grammar, sources = grammar_of(program.language), map(program.text_of, program.sources)
    if grammar == "python":
        return not all(map(parsed, sources))
    return bool(grammar) and any(syntax_tree(source, grammar).has_error for source in sources)

"""Which files are statements, and where a folder or a package keeps its own."""

from pathlib import Path

SUFFIXES = (".md", ".markdown", ".tex", ".html", ".htm", ".xhtml", ".mhtml", ".mht", ".txt", ".pdf")
"""Those that keep most of a formula come first."""
_IN_PACKAGES = (
    "statement/problem.*",
    "problem_statement/problem.*",
    "statements/*/problem.*",
    "statements/.html/*/problem.html",
)
_LANGUAGES = ("en", "english", "problem", "statement", "zh", "chinese")
"""A name with no language in it is as a rule English."""


def is_statement(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


def own_statement(folder: Path) -> Path | None:
    found = [*folder.glob("[Ss][Tt][Aa][Tt][Ee][Mm][Ee][Nn][Tt].*")]
    found += [path for pattern in _IN_PACKAGES for path in folder.glob(pattern)]
    return min(filter(is_statement, found), key=_preference, default=None)


def _preference(path: Path) -> tuple[int, int, str]:
    is_polygon = "statements" in (path.parent.parent.name, path.parent.parent.parent.name)
    language = (path.parent.name if is_polygon else path.stem.rpartition(".")[2]).lower()
    rank = _LANGUAGES.index(language) if language in _LANGUAGES else len(_LANGUAGES)
    return rank, SUFFIXES.index(path.suffix.lower()), path.name

"""From a file to a `Statement`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from judge.core.errors import UsageError, describe_os_error
from judge.core.statement import Statement
from judge.core.text import MIB, to_text
from judge.problems.statements import limits
from judge.problems.statements.notation import in_notation
from judge.problems.statements.passages import Passage, UnreadableError, check_length, passages_of_text
from judge.problems.statements.pasted import lacks_formulas, unbroken, with_powers
from judge.problems.statements.sections import SectionRole, SortedPassages, sections_of

MAX_BYTES = 16 * MIB
_LONGEST_SECTION = 12_000
_PROSE = (
    SectionRole.LEGEND,
    SectionRole.INPUT,
    SectionRole.OUTPUT,
    SectionRole.CONSTRAINTS,
    SectionRole.NOTES,
)
_NO_FORMULAS = "the formulas were lost in pasting; save the page, or print it as a PDF, instead"
_BETWEEN_SECTIONS = "\n\n\ue000\n\n"
_MARKDOWN_FORMULA = re.compile(
    r"(?s:```.*?```|~~~.*?~~~)|(?m:^(?:    |\t).*)|`[^`\n]*`"
    r"|(\$\$\$?[^$]+\$\$\$?|\$(?:[^$\n]|\n(?!\n)){1,500}\$|\\\(.{1,500}?\\\))"
)
_FORMAT_LINES = re.compile(
    r"(?<=[:：]\n)((?:(?![^\n]*(?:[A-Za-z]{6}|[a-z]{2} [a-z]{2}|[<≤`\u3040-\u9fff]))[^\n]+\n)+)"
)


def read_statement(path: str | os.PathLike[str], constants: Iterable[tuple[str, str]] = ()) -> Statement:
    """Reads a saved page, Markdown, TeX, a PDF or plain text. A package's `constants` replace `{{name}}`."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise UnreadableError(f"it is larger than {MAX_BYTES // MIB} MiB")
        return _statement(os.fspath(path), data, dict(constants))
    except OSError as error:
        raise UsageError(describe_os_error(error)) from None
    except RecursionError:
        raise UsageError(f"{path}: cannot be read as a statement: it is nested too deeply") from None
    except UnreadableError as error:
        raise UsageError(f"{path}: cannot be read as a statement: {error}") from None


def _statement(path: str, data: bytes, constants: dict[str, str]) -> Statement:
    kind = _kind(Path(path).suffix.lower(), data)
    source = "" if kind == "pdf" else _source(data, constants)
    passages = _passages(kind, source, data)
    sections = sections_of(passages)
    if kind == "markdown" and sections.has_bare_samples:  # Markdown would take their `*` and `#` for marks.
        sections.samples = sections_of(passages_of_text(source)).samples
    legend, given, output, constraints, notes = _prose(
        sections, is_plain=kind in ("text", "pdf"), is_pasted=kind in ("text", "markdown")
    )
    everything = "\n".join(passage.text for passage in passages)
    return Statement(
        path,
        in_notation(sections.title),
        legend,
        given,
        output,
        constraints,
        notes,
        samples=tuple(sections.samples),
        time_seconds=limits.time_seconds(everything),
        memory_bytes=limits.memory_bytes(everything),
        doubts=tuple(dict.fromkeys(sections.doubts)),
    )


def _kind(suffix: str, data: bytes) -> str:
    if data.startswith(b"%PDF-"):
        return "pdf"
    if suffix in (".md", ".markdown"):
        return "markdown"
    if suffix in (".html", ".htm", ".xhtml", ".mhtml", ".mht") or re.match(
        rb"(?i)\W*<(!doctype|html|div|h\d|p)\b", data
    ):
        return "page"
    if suffix == ".tex" or re.search(rb"\\(?:section\*?\{|InputFile)", data):
        return "tex"
    return "text"


def _source(data: bytes, constants: dict[str, str]) -> str:
    if re.match(rb"From: <Saved by|MIME-Version:", data):  # A page that a browser saved as a single file.
        import email  # Slow to load.

        pages = (
            part for part in email.message_from_bytes(data).walk() if part.get_content_subtype() == "html"
        )
        content = next((page.get_payload(decode=True) for page in pages), b"")
        data = content if isinstance(content, bytes) else b""
    text = re.sub("\r\n?", "\n", to_text(data).text)
    if "\0" in text:
        raise UnreadableError("it is not a page, Markdown, TeX, a PDF or plain text")
    return re.sub(r"\{\{([\w.]+)\}\}", lambda found: constants.get(found[1], found[0]), text)


def _passages(kind: str, source: str, data: bytes) -> list[Passage]:
    # Each kind's library is slow to load.
    if kind == "pdf":
        from judge.problems.statements.pdf import passages_of_pdf

        return passages_of_pdf(data)
    if kind == "tex":
        from judge.problems.statements.tex import passages_of_tex

        return passages_of_tex(source)
    if kind == "text":
        return passages_of_text(source)
    from judge.problems.statements.page import passages_of_page

    return passages_of_page(_rendered(source) if kind == "markdown" else source)


def _rendered(markdown: str) -> str:
    from markdown_it import MarkdownIt  # Slow to load.

    def protected(found: re.Match[str]) -> str:
        """Markdown leaves a formula alone if its marks are written as entities."""
        if not found[1]:
            return found[0]
        return re.sub(r"[\\*_<>|`\[\]]", lambda mark: f"&#{ord(mark[0])};", " ".join(found[1].split()))

    check_length(len(markdown))
    # A line that holds no sentence, such as a bound or a heading, ends where it was typed.
    markdown = re.sub(r"(?m)^(?=[^\n]*\S)(?![^\n]*[a-z]{2} [a-z]{2})([^\n]+)$", r"\1  ", markdown)
    return str(MarkdownIt("commonmark").enable("table").render(_MARKDOWN_FORMULA.sub(protected, markdown)))


def _prose(sections: SortedPassages, is_plain: bool, is_pasted: bool) -> list[str]:
    """The sections' texts. They are mended as one, since a sign of pasting in one tells of them all."""
    parts = [
        "\n".join(
            f"```\n{each.text.strip()}\n```" if each.is_block else each.text for each in sections.prose[role]
        ).replace("\ue000", "")
        for role in _PROSE
    ]
    if max(map(len, parts[1:4])) > _LONGEST_SECTION:
        sections.doubts.append(f"only {_LONGEST_SECTION:,} characters of each section were read")
    # A page's menus come before the legend, and its comments after the notes.
    text = _BETWEEN_SECTIONS.join(
        [parts[0][-_LONGEST_SECTION:], *(part[:_LONGEST_SECTION] for part in parts[1:])]
    )
    if is_plain:
        text = unbroken(text)
    text = "\n".join(filter(None, map(in_notation, text.split("\n"))))
    if is_pasted:
        text, doubts = with_powers(text)
        sections.doubts += doubts + [_NO_FORMULAS] * lacks_formulas(text)
    legend, given, *others = (part.strip("\n") for part in text.split("\ue000"))
    if is_plain and "```" not in given:
        given = _FORMAT_LINES.sub(r"```\n\1```\n", given + "\n").strip("\n")
    return [legend, given, *others]

"""Source text as tokens, without what a copier changes first: comments, layout and the order of functions."""

import functools
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pygments.lexer import Lexer


class SourceToken(NamedTuple):
    text: str
    start: int
    end: int
    is_name: bool = False
    """Whether the author chose it, so that a copier can change it."""


_LIBRARY_NAMES = frozenset(
    """
    range string str list dict tuple
    String Integer Long Double Math System Scanner BufferedReader StringBuilder Arrays
    vector map set pair queue deque stack priority_queue ArrayList HashMap HashSet TreeMap
    scanf printf puts gets getchar putchar cin cout endl getline print println input split strip join format
    nextInt nextLong nextDouble nextLine readLine parseInt readln writeln memset strlen malloc sort sorted
    reverse reversed swap min max abs pow sqrt sum len size length empty push push_back pop pop_back top front
    back insert erase append add get put charAt substr substring enumerate zip lower_bound upper_bound
    """.split()  # noqa: SIM905
)
"""They count as they are, unless a file takes one for a name of its own."""
_IDLE_WORDS = frozenset("public private protected static final const inline register std".split())  # noqa: SIM905
_ENTRIES = frozenset("main Main run compare compareTo operator equals hashCode toString".split())  # noqa: SIM905
_IMPORT = re.compile(
    r"(?m)^[ \t]*(?:#[ \t]*(?:include|pragma)|import|from \S+ import|package|using namespace|uses?)\b.*"
    r"|(?<=std)::"
)
_OPERATOR = re.compile(r"\+\+|--|&&|\|\||<<|>>|->|[-+*/%<>=!&|^:]=")
"""Pygments may give these, and strings, in pieces."""
_STRING = "Literal.String"
_LEXER_FOR = {".pl": ".perl", ".pp": ".pas", ".py2": ".py", ".py3": ".py", ".c": ".cpp", ".h": ".cpp"}
"""Extensions that Pygments does not know, or takes for another language's."""
_INDENTED = ("Python", "Ruby", "Bash")
_MOST_SECONDS = 2
"""A crafted source can keep a lexer busy for minutes. What is not read by then is not compared."""


@functools.cache
def _lexer(extension: str) -> "Lexer | None":
    # Pygments is slow to load, and most commands compare no sources.
    from pygments.lexer import include
    from pygments.lexers import find_lexer_class_for_filename
    from pygments.token import Punctuation

    found = find_lexer_class_for_filename("main" + _LEXER_FOR.get(extension, extension))
    if found and found.name == "C++":  # Looking for functions' headings would take most of its time.
        rules = [include("whitespace"), include("statements"), ("[;{}]", Punctuation)]
        found = type("StatementLexer", (found,), {"tokens": {"root": rules}})
    return found() if found and found.name != "Text only" else None


def blocks_of(name: str, text: str, keep_unused: bool = False) -> list[list[SourceToken]]:
    """A file's functions and the stretches between them, less the functions that nothing calls."""
    lexer = _lexer(PurePosixPath(name).suffix.lower()) or _lexer(".cpp" if ";" in text else ".py")
    assert lexer
    tokens, is_indented = list(_tokens(lexer, text)), lexer.name in _INDENTED
    blocks = list(_by_indentation(tokens, text) if is_indented else _by_braces(tokens))
    uses = Counter(token.text for token in tokens)
    used = [block for defined, block in blocks if not defined or defined in _ENTRIES or uses[defined] > 1]
    has_entry = any(defined in _ENTRIES or (is_indented and not defined) for defined, _ in blocks)
    # Braces around one statement, and semicolons, are a matter of layout.
    return [
        [token for token in block if token.text not in "{};"]
        for block in (used if has_entry and not keep_unused else [block for _, block in blocks])
    ]


def _lexed(lexer: "Lexer", text: str) -> Iterator[tuple[str, SourceToken]]:
    """Each token that is no comment or import, with its kind, such as 'Name' or 'Keyword.Type'."""
    # Blanks keep every token's place. A '#define' is code, though Pygments calls it a comment.
    code = _IMPORT.sub(lambda found: " " * len(found[0]), text).replace("#define", " define")
    ignores_case = lexer.name == "Delphi" or getattr(lexer, "flags", 0) & re.IGNORECASE
    give_up, end = time.thread_time() + _MOST_SECONDS, 0
    for _, token_type, word in lexer.get_tokens_unprocessed(code.replace("\r", " ") + "\n"):
        kind, start, end = ".".join(token_type), end, end + len(word)
        if time.thread_time() > give_up:
            return
        if kind.startswith(_STRING):
            if kind != "Literal.String.Doc":
                yield kind, SourceToken(word.replace("'", '"'), start, end)
        elif not kind.startswith("Comment") and (word := word.strip()) and word not in _IDLE_WORDS:
            yield kind, SourceToken(word.casefold() if ignores_case else word, start, end)


def _tokens(lexer: "Lexer", text: str) -> Iterator[SourceToken]:
    found = [("", SourceToken("", 0, 0))]
    for kind, token in _lexed(lexer, text):
        last_kind, last = found[-1]
        is_one_string = kind.startswith(_STRING) and last_kind.startswith(_STRING)
        if last.end == token.start and (is_one_string or _OPERATOR.fullmatch(last.text + token.text)):
            found[-1] = kind, SourceToken(last.text + token.text, last.start, token.end)
        else:
            found.append((kind, token))
    triples = list(zip(found, found[1:], [*found[2:], found[0]], strict=False))
    own = {
        token.text
        for (kind_before, before), (kind, token), (_, after) in triples
        if before.text != "."
        and (kind_before == "Keyword.Type" or before.text in ("def", "String") or after.text in ("=", "+="))
    }
    for (_, before), (kind, token), _ in triples:
        is_library = token.text in _LIBRARY_NAMES and (token.text not in own or before.text == ".")
        # `in` is a keyword elsewhere, and in Java is `System.in` or the usual name of its reader.
        yield token._replace(is_name=kind.startswith("Name") and not is_library and token.text != "in")


def _by_braces(tokens: list[SourceToken]) -> Iterator[tuple[str, list[SourceToken]]]:
    """Each block, with the name of the function that it defines, if any."""
    start = statement = depth = 0
    defined = ""
    for index, token in enumerate(tokens):
        if depth:
            depth += (token.text == "{") - (token.text == "}")
            if not depth:
                yield defined, tokens[start : index + 1]
                start = statement = index + 1
        elif token.text == "{" and (defined := _defined_name(tokens[statement:index])):
            if statement > start:
                yield "", tokens[start:statement]
            start, depth = statement, 1
        elif token.text in "{};":
            statement = index + 1
        elif token.text == "define":
            statement = index
    if start < len(tokens):
        yield "", tokens[start:]


def _defined_name(heading: list[SourceToken]) -> str:
    words = [token.text for token in heading]
    if "(" not in words[1:] or words[0] in ("for", "while", "if", "else", "switch", "catch"):
        return ""
    # Where a macro or an operator hides the name, the function is taken to be in use.
    name = heading[words.index("(", 1) - 1]
    return name.text if name.is_name and "define" not in words and "=" not in words else "operator"


def _by_indentation(tokens: list[SourceToken], text: str) -> Iterator[tuple[str, list[SourceToken]]]:
    start, defined, line_end = 0, "", -1
    for index, token in enumerate(tokens):
        if token.start < line_end:
            continue
        line_end = text.find("\n", token.end) % (len(text) + 1)
        is_outermost = text[token.start - 1 : token.start] in ("", "\n")
        if token.text == "def" or (is_outermost and defined and token.text != ")"):
            if index > start:
                yield defined, tokens[start:index]
            start, defined = index, ""
            if token.text == "def":
                name = tokens[min(index + 1, len(tokens) - 1)].text
                defined = "operator" if name.startswith("__") else name
    if start < len(tokens):
        yield defined, tokens[start:]

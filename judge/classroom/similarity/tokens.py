"""Source text as tokens, without what a copier changes first: comments, layout and the order of functions.

One small lexer serves every language, since a highlighter takes too long over a thousand sources.
"""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple


class Kind(Enum):
    NAME = auto()
    """Chosen by the author, so a copier can change it."""
    FIXED = auto()
    """A keyword, an operator or a name from the library."""
    LITERAL = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


_TYPES = frozenset("void int long short char float double bool boolean auto unsigned String def".split())  # noqa: SIM905
_KEYWORDS = _TYPES | frozenset(
    """
    if else elif for foreach while do switch case default break continue return goto try catch except finally
    throw throws raise new delete class struct enum union interface template typename typedef using define
    lambda in is not and or sizeof operator this true false True False null nullptr NULL None
    """.split()  # noqa: SIM905
)
_KNOWN_WORDS = frozenset(
    """
    fn func function fun procedure let var val mut of range yield with as pass global nonlocal assert match
    loop impl begin end then repeat until to downto div mod string str nil
    Integer Long Double Math System Scanner BufferedReader StringBuilder Arrays
    vector map set pair queue deque stack priority_queue list dict tuple ArrayList HashMap HashSet TreeMap
    scanf printf puts gets getchar putchar cin cout endl getline print println input split strip join format
    nextInt nextLong nextDouble nextLine readLine parseInt readln writeln memset strlen malloc sort sorted
    reverse reversed swap min max abs pow sqrt sum len size length empty push push_back pop pop_back top front
    back insert erase append add get put charAt substr substring enumerate zip lower_bound upper_bound
    """.split()  # noqa: SIM905
)
"""Other languages' keywords, and the library's names. A file can take one for a name of its own."""
_IDLE_WORDS = frozenset("public private protected static final const inline register std".split())  # noqa: SIM905
_ENTRIES = frozenset("main Main run compare compareTo operator equals hashCode toString".split())  # noqa: SIM905
_STRINGS = r'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"'''
_IMPORTS = (
    r"(?m:^[ \t]*(?:\#[ \t]*(?:include|pragma)|import|from \S+ import|package|using namespace|use)\b.*)"
)


def _lexer(comments: str, quoted: str) -> re.Pattern[str]:
    return re.compile(
        rf"{_IMPORTS}|{comments}|(?<=std)::"
        rf"|(?P<literal>{_STRINGS}|{quoted}|\d[\w.]*)|(?P<word>[^\W\d]\w*|\$\w+)"
        r"|(?P<sign>\+\+|--|&&|\|\||<<|>>|->|[-+*/%<>=!&|^:]=|\S)"
    )


_ANY_QUOTED = r"'(?:\\.|[^'\\\n])*'"
_SLASHES = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
_WITH_BRACES = _lexer(_SLASHES, r"'(?:\\.[^'\n]{0,8}|[^'\\\n])'")
_SCRIPT = _lexer(r"\#.*|(?m:^[ \t]*(?:\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''))", _ANY_QUOTED)
_LEXERS = {".py": _SCRIPT, ".py2": _SCRIPT, ".py3": _SCRIPT, ".rb": _SCRIPT, ".sh": _SCRIPT}
_LEXERS |= dict.fromkeys((".js", ".php"), _lexer(_SLASHES, _ANY_QUOTED))
_LEXERS |= dict.fromkeys(
    (".pas", ".pp", ".dpr"), _lexer(r"//.*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|\Z)", _ANY_QUOTED)
)


def blocks_of(name: str, text: str, keep_unused: bool = False) -> list[list[Token]]:
    """A file's functions and the stretches between them, less the functions that nothing calls."""
    lexer = _LEXERS.get(PurePosixPath(name).suffix.lower())
    if lexer is None:
        lexer = _WITH_BRACES if ";" in text or "{\n" in text else _SCRIPT
    tokens = list(_tokens(lexer, text))
    blocks = list(_by_indentation(tokens, text) if lexer is _SCRIPT else _by_braces(tokens))
    uses = Counter(token.text for token in tokens)
    used = [block for defined, block in blocks if not defined or defined in _ENTRIES or uses[defined] > 1]
    has_entry = any(defined in _ENTRIES or (lexer is _SCRIPT and not defined) for defined, _ in blocks)
    # Braces around one statement, and semicolons, are a matter of layout.
    return [
        [token for token in block if token.text not in "{};"]
        for block in (used if has_entry and not keep_unused else [block for _, block in blocks])
    ]


def _tokens(lexer: re.Pattern[str], text: str) -> Iterator[Token]:
    found = [each for each in lexer.finditer(text) if each.lastgroup and each[0] not in _IDLE_WORDS]
    words = ["", *(each[0] for each in found), ""]
    own = {
        word
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
        if word in _KNOWN_WORDS and before != "." and (before in _TYPES or after in ("=", "+="))
    }
    fixed = _KEYWORDS | (_KNOWN_WORDS - own)
    for before, each in zip(words, found, strict=False):
        word = each[0]
        if each.lastgroup == "literal":
            yield Token(Kind.LITERAL, word.strip("'\"") + '"', *each.span())
        elif each.lastgroup == "sign" or word in fixed or (before == "." and word in _KNOWN_WORDS):
            yield Token(Kind.FIXED, word, *each.span())
        else:
            yield Token(Kind.NAME, word, *each.span())


def _by_braces(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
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
        elif token.text == "#":
            statement = index
    if start < len(tokens):
        yield "", tokens[start:]


def _defined_name(heading: list[Token]) -> str:
    words = [token.text for token in heading]
    if "(" not in words[1:] or words[0] in ("for", "while", "if", "else", "switch", "catch"):
        return ""
    # Where a macro or an operator hides the name, the function is taken to be in use.
    name = heading[words.index("(", 1) - 1]
    return name.text if name.kind is Kind.NAME and "#" not in words and "=" not in words else "operator"


def _by_indentation(tokens: list[Token], text: str) -> Iterator[tuple[str, list[Token]]]:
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

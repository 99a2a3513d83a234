"""Signs that a program which Python 3 can compile was written for Python 2 all the same."""

import ast
import re
import sys
from collections.abc import Iterator

from judge.core.program import BuildWarning, Program, WarningKind
from judge.programs.python_2_values import ValueKinds
from judge.programs.python_imports import imported_modules, parse_python

_LONGEST = 200_000  # More than that is a table of answers, and slow to parse.
_OLD_NAMES = (
    "raw_input xrange unichr basestring execfile long unicode reduce cmp file izip imap ifilter "
    "Queue cPickle cStringIO StringIO sets sys.maxint itertools.izip itertools.imap itertools.ifilter "
    ".iteritems .iterkeys .itervalues .has_key .xreadlines string.atof string.atoi string.atol string.split "
    "string.strip string.join string.replace string.maketrans string.letters string.lowercase "
    "string.uppercase"
)
_KNOWS_PYTHON_3 = "sys.version sys.version_info .buffer input(). NameError ImportError six lru_cache print(,)"
_NEWER_LIBRARY = (
    "math.gcd math.lcm math.comb math.perm math.prod math.isqrt math.inf math.log2 math.isclose queue typing "
    "dataclasses statistics enum pathlib accumulate .accumulate zip_longest .zip_longest"
)
_OLD_SYNTAX = r"(?m)^(?:[^#\n]*[:;])?[ \t]*(?:print(?: +[^\s(=.,]|[\"'])|except +[\w.]+ *, *\w+ *:)"


def old_names(program: Program) -> Iterator[BuildWarning]:
    """What only Python 2 has, unless the program defines it or shows that it knows Python 3."""
    sources = {name: program.text_of(name) for name in program.sources}
    if sum(map(len, sources.values())) > _LONGEST:
        return
    trees = {file: tree for file, source in sources.items() if (tree := parse_python(source))}
    nodes = [
        (file, node)
        for file, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.expr | ast.stmt)
    ]
    modules = {name for source in sources.values() for name in imported_modules(source)}
    used = modules | {name for _, node in nodes for name in names_of(node)}
    if used.intersection(_KNOWS_PYTHON_3.split()) and "__future__.print_function" not in used:
        return
    own = {part for file in sources for part in file.removesuffix(".py").split("/")}
    # Another library's `keys()` or `/` may give anything.
    is_foreign = {name.partition(".")[0] for name in modules} - own - sys.stdlib_module_names - {""}
    asks_for_3 = re.match(r"#!.*(python|pypy)3", sources[program.main])
    try:
        values = ValueKinds([node for tree in trees.values() for node in ast.walk(tree)])
        uses = [(file, node.lineno, said) for file, node in nodes for said in values.misuses(node)]
    except RecursionError:
        return
    is_sound = asks_for_3 or is_foreign or used.intersection(_NEWER_LIBRARY.split())
    if not is_sound and not values.needs_python_3([said for _, _, said in uses]):
        yield from (BuildWarning(WarningKind.PYTHON_2, *use) for use in sorted(set(uses)))
    old = set(_OLD_NAMES.split()) - own
    if "functools.*" in used:
        old.remove("reduce")
    for file, node in sorted(nodes, key=lambda each: (each[0], each[1].lineno, each[1].col_offset)):
        for name in old.intersection(names_of(node)):
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            if is_import or not values.defines(name.lstrip(".").partition(".")[0]):
                words = f"`{name.lstrip('.')}` exists only in Python 2"
                yield BuildWarning(WarningKind.PYTHON_2, file, node.lineno, words)


def names_of(node: ast.AST) -> list[str]:
    """What a node refers to, in the spelling of the lists above."""
    match node:
        case ast.Name(name, ast.Load()):
            return [name]
        case ast.Attribute(ast.Name(owner), name):
            return [f"{owner}.{name}", f".{name}"]
        case ast.Attribute(ast.Call(ast.Name("input"), [])):
            return ["input()."]
        case ast.Attribute(attr=name):
            return [f".{name}"]
        case ast.Call(ast.Name("print"), given, keywords) if len(given) + len(keywords) > 1:
            return ["print(,)"]
        case ast.Import(aliases):
            return [alias.name for alias in aliases]
        case ast.ImportFrom(str(module), aliases):
            return [module, *(f"{module}.{alias.name}" for alias in aliases)]
    return []


def has_old_syntax(program: Program) -> bool:
    """For when there is no Python 2 to ask."""
    sources = map(program.text_of, program.sources)
    return any(re.search(_OLD_SYNTAX, source) and not parse_python(source) for source in sources)

"""Calls a Python function on each call of standard input, and prints a line of JSON for each.

It is run confined, on any Python 3 that the user has. With the argument `each`, a call that fails or is
slow prints `!`, and the next one is made. With `many`, lines are also held back and written in blocks.
"""

import _ast
import builtins
import os
import sys

FOLDER = sys.path.pop(0)  # None of the program's files may stand in for a module that is imported here.

import json  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LEETCODE_MODULES = (
    "string",
    "re",
    "math",
    "bisect",
    "heapq",
    "itertools",
    "functools",
    "typing",
    "collections",
)
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef, _ast.Import, _ast.ImportFrom)
MOST_NODES, MOST_SLOW_CALLS, TICK_SECONDS, ROOM_BYTES = 10**6, 4, 0.03, 256 << 20
BLOCK_LINES = 256


class ResultError(Exception):
    """What the function returned cannot be judged."""


class Slow(BaseException):
    pass


class ListNode:
    def __init__(self, val: int = 0, next: "Any" = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: int = 0, left: "Any" = None, right: "Any" = None) -> None:
        self.val, self.left, self.right = val, left, right


def names_in(node: "Any") -> "set[str]":
    found, waiting = set(), [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, _ast.AST):
            found.add("stdin" if getattr(node, "attr", "") == "stdin" else getattr(node, "id", ""))
            waiting += [getattr(node, field, None) for field in node._fields]
    return found - {""}


def needed_statements(body: "list[Any]", called: "set[str]") -> "list[Any]":
    """Without those that read input or try the function out, unless a function needs what they make."""
    definitions = [each for each in body if isinstance(each, DEFINITIONS)]
    stray, inside = called | {"input", "stdin"}, names_in(definitions) | called
    stray |= {each.name for each in definitions if names_in(each) & stray and hasattr(each, "name")}

    def is_needed(statement: "Any") -> bool:
        names = names_in(statement)
        if isinstance(statement, (_ast.Expr, _ast.Assert)):
            return not names & (stray | {"print"})
        if isinstance(statement, DEFINITIONS) or not names & stray:
            return True
        if isinstance(statement, (_ast.For, _ast.While)):
            return not names & {"input", "stdin", "print"}
        targets = getattr(statement, "targets", None)
        return targets is None or bool(names_in(targets) & inside)

    return [statement for statement in body if is_needed(statement)]


def load(path: str, called: "set[str]", is_leetcode: bool) -> "Any":
    """A statement that fails is reported and passed over: the function may not depend on it."""
    name = "solution"
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = path
    sys.path.insert(0, os.path.dirname(path))
    given = vars(builtins)
    given.update(ListNode=ListNode, TreeNode=TreeNode)
    for library in map(__import__, LEETCODE_MODULES if is_leetcode else ()):
        given[library.__name__] = library
        for key in getattr(library, "__all__", dir(library)):
            given.setdefault(key, getattr(library, key))
    with open(path, "rb") as file:
        tree: Any = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    statements = needed_statements(tree.body, called)
    futures = [each for each in statements if getattr(each, "module", "") == "__future__"]
    for statement in statements:
        tree.body = [*futures, statement]
        try:
            exec(compile(tree, path, "exec"), vars(module))
        except MemoryError:
            raise
        except BaseException as error:
            what = f"{type(error).__name__}: {error}"
            print(f"line {statement.lineno}, outside any function, was passed over: {what}", file=sys.stderr)
    return module


def converter(kind: "Any", module: "Any") -> "Callable[[Any], Any] | None":
    """From JSON's value to the type's; None if they are the same."""
    sort, parts = kind
    inner = [converter(part, module) for part in parts]
    first, *_ = makers = [each or (lambda value: value) for each in inner or [None]]
    if sort in ("ListNode", "TreeNode"):
        node = vars(module).get(sort) or globals()[sort]
        return lambda values: (linked_list if sort == "ListNode" else binary_tree)(values or [], node)
    if sort == "float":
        return float
    if sort == "tuple":
        return lambda values: tuple(makers[at](value) for at, value in enumerate(values))
    if sort in ("series", "set") or (sort == "list" and any(inner)):
        whole = {"series": tuple, "set": set, "list": list}[sort]
        return lambda values: whole(map(first, values))
    if sort == "dict" and (parts[0][0] == "int" or inner[1]):
        key = int if parts[0][0] == "int" else str
        return lambda values: {key(each): makers[1](value) for each, value in values.items()}
    if sort == "union" and any(inner):
        forms = {"int": int, "float": float, "bool": bool, "str": str, "None": type(None), "dict": dict}
        by_form = {forms.get(parts[at][0], list): makers[at] for at in reversed(range(len(parts)))}
        return lambda value: by_form.get(type(value), float)(value)
    return None


def linked_list(values: "list[Any]", node: "Any") -> "Any":
    head = None
    for value in reversed(values):
        head, rest = node(value), head
        head.next = rest
    return head


def binary_tree(values: "list[Any]", node: "Any") -> "Any":
    nodes = (None if value is None else node(value) for value in values)
    parents = [next(nodes, None)]
    for parent in parents:
        if parent is not None:
            parent.left, parent.right = next(nodes, None), next(nodes, None)
            parents += (parent.left, parent.right)
    return parents[0]


def node_values(first: "Any") -> "list[Any]":
    nodes, is_list = [first], hasattr(first, "next") and not hasattr(first, "left")
    for node in nodes:
        if node is not None:
            nodes += (node.next,) if is_list else (node.left, node.right)
        if len(nodes) > MOST_NODES:
            raise ResultError("the nodes that the function returned form a cycle")
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def as_json(value: "Any") -> "Any":
    """For what the encoder does not know."""
    if hasattr(value, "val"):
        return node_values(value)
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=lambda each: (type(each) is str, each))
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__iter__") and not isinstance(value, (bytes, type)):
        return list(value)
    if hasattr(value, "as_integer_ratio"):
        return float(value)
    raise ResultError(
        f"the function returned a value of the type {type(value).__name__}, which JSON cannot hold"
    )


def with_empty_nodes(value: "Any", kind: "Any") -> "Any":
    """None is written as an empty list where it stands for a linked list or a tree."""
    sort, parts = kind
    if value is None and sort in ("ListNode", "TreeNode"):
        return []
    if isinstance(value, (list, tuple)) and parts:
        return [with_empty_nodes(each, parts[min(at, len(parts) - 1)]) for at, each in enumerate(value)]
    return value


def caller(task: "Any", module: "Any") -> "Callable[[list[Any]], str]":
    """From a call's JSON values to the JSON text of what is judged."""
    name, changed, result = task["name"], task["changed"], task["result"]
    holder = vars(module).get(task["owner"]) if task["owner"] else module
    if not callable(getattr(holder, name, None)):
        sys.exit(f"NameError: once the file has been loaded, there is no function `{name}`")
    function = None if task["owner"] else getattr(module, name)
    converters = [(at, converter(kind, module)) for at, (_, kind) in enumerate(task["arguments"])]
    needed = [(at, convert) for at, convert in converters if convert]
    encode, has_nodes = (
        json.JSONEncoder(ensure_ascii=False, check_circular=False, default=as_json).encode,
        "Node" in str(result),
    )
    is_ordered = result[0] in ("list", "series", "tuple")

    def call(arguments: "list[Any]") -> str:
        for at, convert in needed:
            arguments[at] = convert(arguments[at])
        value = (function or getattr(holder(), name))(*arguments)
        if changed:
            value = [arguments[at] for at in changed] if len(changed) > 1 else arguments[changed[0]]
        kind = type(value)
        if kind is int:
            return str(value)
        if kind is set and is_ordered:
            raise ResultError(
                "the function returned a set, which has no order, where a list or a tuple is wanted"
            )
        if kind.__name__ == "coroutine":
            value = __import__("asyncio").run(value)
        return encode(with_empty_nodes(value, result) if has_nodes else value)

    return call


def answer_each(
    call: "Callable[[list[Any]], str]", calls: "list[list[Any]]", results: int, block: int
) -> None:
    import _signal  # type: ignore[import-not-found]
    import resource

    running = seen = None

    def tick(*_: object) -> None:
        nonlocal seen
        if running is not None and running is seen:
            raise Slow
        seen = running

    try:  # A huge list must fail by itself, before the memory limit ends all the calls.
        with open("/proc/self/statm") as file:
            most = int(file.read().split()[0]) * resource.getpagesize() + ROOM_BYTES
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
    except (OSError, ValueError):
        pass
    _signal.signal(_signal.SIGVTALRM, tick)
    _signal.setitimer(_signal.ITIMER_VIRTUAL, TICK_SECONDS, TICK_SECONDS)
    slow_calls, lines = 0, []
    for arguments in calls:
        try:
            running = arguments
            line = call(arguments) + "\n"
            running = None
        except BaseException as error:
            running, line = None, "!\n"
            slow_calls += isinstance(error, Slow)
        lines.append(line)
        if len(lines) == block:
            write(results, "".join(lines))
            lines.clear()
        if slow_calls >= MOST_SLOW_CALLS:
            break
    write(results, "".join(lines))


def write(results: int, line: str) -> None:
    data = line.encode("utf-8", "backslashreplace")
    while data:
        data = data[os.write(results, data) :]


def show_own_frames(kind: "Any", error: "Any", trace: "Any") -> None:
    import traceback

    while trace and "judge_driver" in trace.tb_frame.f_code.co_filename:
        trace = trace.tb_next
    traceback.print_exception(kind, error, trace)


def main() -> None:
    with open(os.path.join(FOLDER, "judge_driver.json"), encoding="utf-8") as file:
        task = json.load(file)
    sys.excepthook, path = show_own_frames, os.path.join(FOLDER, task["file"])
    sys.setrecursionlimit(sys.getrecursionlimit() + 4)  # For the frames of this file.
    given, results, (nothing, closed) = os.dup(0), os.dup(1), os.pipe()
    os.close(closed)
    os.dup2(nothing, 0)
    os.dup2(2, 1)
    streams, sys.stdout, words = (sys.stdin, sys.stdout), sys.stderr, sys.argv[1:]
    if "script" in task:
        sys.modules.update(dict.fromkeys(task["aliases"], load(path, set(task["uses"]), False)))
        os.dup2(given, 0)
        os.dup2(results, 1)
        sys.stdin, sys.stdout = streams
        __import__("runpy").run_path(os.path.join(FOLDER, task["script"]), run_name="__main__")
        return
    del sys.argv[1:]
    is_batch = words in (["each"], ["many"])
    count, is_leetcode = (
        len(task["arguments"]),
        task["owner"] == "Solution" or "Node" in str(task["arguments"]),
    )
    with open(given, "rb") as stream:
        lines = [line for line in stream.read().split(b"\n") if line.strip()]
    if len(lines) != count and not is_batch:
        sys.exit(f"the input must have one line for each of {count} arguments, not {len(lines)}")
    values = json.loads(b"[" + b",".join(lines) + b"]")
    call = caller(task, load(path, {task["name"], task["owner"]}, is_leetcode))
    if is_batch:
        calls = [values[at : at + count] for at in range(0, len(values), count)]
        answer_each(call, calls, results, BLOCK_LINES if words == ["many"] else 1)
    else:
        write(results, call(values) + "\n")
    sys.stderr.flush()
    os._exit(0)  # Neither a thread nor a hook that the program left behind is waited for.


if __name__ == "__main__":
    main()

"""Java's driver. It finds the method and its types by reflection, so it is told only their names."""

import posixpath
import re
from dataclasses import replace

from judge.core.program import Program
from judge.programs.functions.declarations import (
    DRIVER,
    Declaration,
    MisdeclaredError,
    Parameter,
    Target,
    ancestors,
    children,
    field,
    line_of,
    quoted,
    template,
    with_files,
)
from judge.programs.parsing import syntax_tree, text_of, walk

_PACKAGE = r"(?m)^\s*package\s+([\w.]+)\s*;"
_NODES = {
    "ListNode": """class ListNode {
        int val; ListNode next;
        ListNode() {}
        ListNode(int val) { this.val = val; }
        ListNode(int val, ListNode next) { this(val); this.next = next; }
    }""",
    "TreeNode": """class TreeNode {
        int val; TreeNode left, right;
        TreeNode() {}
        TreeNode(int val) { this.val = val; }
        TreeNode(int val, TreeNode left, TreeNode right) { this(val); this.left = left; this.right = right; }
    }""",
}


def declarations(source: str, grammar: str) -> list[Declaration]:
    found = []
    for node in walk(syntax_tree(source, "java")):
        around = ancestors(node) if node.type == "method_declaration" and field(node, "body") else None
        if around is None or any(each.type in ("block", "object_creation_expression") for each in around):
            continue
        parameters = (
            Parameter(field(each, "name"), field(each, "type") + field(each, "dimensions"))
            if each.type == "formal_parameter"
            else Parameter(
                text_of(each).rpartition("...")[2].strip(), text_of(each).partition("...")[0] + "[]"
            )
            for each in children(node, "parameters")
        )
        owner = "$".join(field(each, "name") for each in around if each.type.endswith("_declaration"))
        found.append(
            Declaration(field(node, "name"), line_of(node), tuple(parameters), field(node, "type"), owner)
        )
    return [each for each in found if each.name != "main"]


def without_main(source: str, grammar: str) -> str:
    """The JVM starts whichever class it is told to."""
    return source


def driven(target: Target, grammar: str) -> Program:
    program, declaration, signature, source = (
        target.program,
        target.declaration,
        target.signature,
        target.source,
    )
    if not declaration.takes(len(signature.arguments)):
        raise MisdeclaredError
    package = re.search(_PACKAGE, source)
    owner = declaration.owner or posixpath.basename(target.file).removesuffix(".java")
    driver = template(
        "Driver.java",
        OWNER=quoted(f"{package[1]}.{owner}" if package else owner),
        METHOD=quoted(declaration.name),
        NAMES=", ".join(quoted(each.name) for each in signature.arguments),
        TYPES=", ".join(quoted(each.type) for each in declaration.parameters),
        CHANGED=", ".join(map(str, signature.changed)),
    )
    files = {f"{DRIVER}.java": driver}
    if lacking := [code for name, code in _NODES.items() if target.lacks_class(name)]:
        files[f"{DRIVER}_nodes.java"] = "\n".join([package[0] if package else "", *lacking])
    sources = (*program.sources, *files)
    if declaration.owner == "Solution" and not package and not re.search(r"(?m)^\s*import\s", source):
        files[target.file] = (
            "import java.util.*; import java.util.function.*; import java.util.stream.*; " + source
        )
    return replace(with_files(program, files), sources=sources, entry_class="JudgeDriver")

"""Counts how often each block of a Python script runs. Its text goes before the fork server's.

The counts are in memory that the server shares with its forks; repeating.py describes what it sends.
"""

import ast
import builtins
import mmap
import struct
from types import CodeType
from typing import Any

MOST_PLACES = 8192


class BlockCounter:
    def __init__(self) -> None:
        self.places = 0
        self.counts = memoryview(mmap.mmap(-1, 4 * MOST_PLACES)).cast("I")
        vars(builtins).update(__counts__=self.counts, __count__=self.count)

    def compile(self, source: bytes, script: str) -> CodeType:
        tree = ast.parse(source, script)
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.comprehension):
                node.ifs.insert(0, self.counting("__count__(%d)", "eval", node.target))
            elif isinstance(node, (ast.If, ast.For, ast.While, ast.FunctionDef, ast.ExceptHandler)):
                blocks = [node.body, node.orelse] if isinstance(node, ast.If) else [node.body]
                has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
                for block in blocks:
                    block.insert(has_docstring, self.counting("__counts__[%d] += 1", "exec", node)[0])
        return compile(tree, script, "exec")

    def counting(self, template: str, mode: str, beside: ast.AST) -> Any:
        """The syntax that counts a new place."""
        self.places += 1
        tree: Any = ast.parse(template % (self.places % MOST_PLACES), mode=mode)
        for node in ast.walk(tree):
            ast.copy_location(node, beside)
        return tree.body

    def count(self, place: int) -> bool:
        self.counts[place] += 1
        return True

    def take_trace(self) -> bytes:
        """The last run's trace. It clears the counts."""
        numbers = [0]
        for place, count in enumerate(self.counts[: self.places + 1]):
            if count:
                numbers += place, count
                self.counts[place] = 0
        return struct.pack("I" * len(numbers), *numbers)


counter = BlockCounter()

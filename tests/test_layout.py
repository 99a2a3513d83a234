"""The layout of the repository, and the rules that hold across all of judge/."""

import ast
import graphlib
import re
from collections import defaultdict

import pytest
from support import ROOT

SOURCES = {path: ast.parse(path.read_bytes()) for path in sorted((ROOT / "judge").rglob("*.py"))}
SOURCES = {path: tree for path, tree in SOURCES.items() if "templates" not in path.parts}


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


@pytest.mark.parametrize("name", ["pyproject.toml", "README.md", "CHANGELOG.md"])
def test_a_required_file_is_there(name):
    assert (ROOT / name).is_file()


@pytest.mark.parametrize("name", ["judge", "reference", "cases", "generators", "reports"])
def test_a_required_folder_holds_something_that_git_keeps(name):
    assert any((ROOT / name).rglob("*.py")) or any((ROOT / name).rglob("*.md"))


def test_no_class_name_means_two_things():
    homes = defaultdict(list)
    for path, tree in SOURCES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(module_of(path))
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


def imports_of(node):
    """What it imports as it runs, also from inside a function."""
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield node.module
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imports_of(child)


def test_no_modules_import_each_other():
    graph = {module_of(path): set(imports_of(tree)) - {module_of(path)} for path, tree in SOURCES.items()}
    order = list(graphlib.TopologicalSorter(graph).static_order())  # It raises an error that names a cycle.
    assert order.index("judge.core.input") < order.index("judge.programs.observer")


def test_the_guide_to_the_code_names_only_files_that_exist():
    named = re.findall(r"`(\w+/[\w/]*(?:\.py)?)`", (ROOT / "docs/development.md").read_text())
    assert len(named) > 20
    assert [name for name in named if not ((ROOT / "judge" / name).exists() or (ROOT / name).exists())] == []

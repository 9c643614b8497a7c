"""What a user's source defines and imports. It is parsed and not run."""

from __future__ import annotations

import ast
import os
import warnings
from collections.abc import Iterator


def parse(path: str) -> ast.Module:
    """Its errors and warnings are reported when it runs, if it ever does."""
    with open(path, "rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(file.read())
        except (SyntaxError, ValueError):
            return ast.parse("")


def functions(tree: ast.Module) -> list[str]:
    return [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]


def unused_functions(tree: ast.Module) -> set[str]:
    return set(functions(tree)) - {it.id for it in ast.walk(tree) if isinstance(it, ast.Name)}


def imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


def modules(path: str, seen: set[str]) -> Iterator[str]:
    """The modules beside it that it needs, each after those that it imports itself."""
    for name in imports(parse(path)):
        beside = os.path.join(os.path.dirname(path), name + ".py")
        if name not in seen and os.path.isfile(beside):
            seen.add(name)
            yield from modules(beside, seen)
            yield name

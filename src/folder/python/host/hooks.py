"""The functions of a rules file, and which values each of them asks for."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from .errors import Misuse, fail
from .packing import copy

Values = dict[str, Any]

OPTIONAL = [
    "start",
    "whose_turn",
    "final_value",
    "valid_input",
    "repair_input",
    "expected_output",
    "accept_output",
]
NAMES = ["moves", "heap_moves", *OPTIONAL]


class Hook:
    def __init__(self, function: Callable[..., Any], fields: list[str]) -> None:
        self.function = function
        self.fields = fields
        parameters = inspect.signature(function).parameters.values()
        self.takes_all = any(it.kind == it.VAR_KEYWORD for it in parameters)
        named = [it for it in parameters if it.kind != it.VAR_KEYWORD]
        self.names = [it.name for it in named]
        self.taken = [name for name in fields if self.takes_all or name in self.names]
        self.before_star = [it.name for it in named if it.kind != it.KEYWORD_ONLY]
        self.defaults = {it.name: it.default for it in named if it.default is not it.empty}

    def pick(self, names: Iterable[str], values: Values) -> Values:
        """The named values. One that the input lacks is left to its default."""
        picked = {}
        for name in names:
            if name in values:
                picked[name] = values[name]
            elif name not in self.defaults:
                known = ", ".join(self.fields)
                fail(self.function, f"has the parameter {name}, but the input's fields are {known}")
        return picked

    def call(self, values: Values, **extras: Any) -> Any:
        """The hook gets copies, so it may change them."""
        names = [name for name in self.names if name not in extras]
        picked = values if self.takes_all else self.pick(names, values)
        given = {name: extra for name, extra in extras.items() if name in self.names}
        return self.function(**{name: copy(value) for name, value in picked.items()}, **given)


def find(scope: Values, fields: list[str], is_interactive: bool) -> dict[str, Hook]:
    names = [*NAMES, "interact"] if is_interactive else NAMES
    # People also give these names to constants and tables of their own.
    return {name: Hook(scope[name], fields) for name in names if callable(scope.get(name))}


def the_moves(hooks: dict[str, Hook]) -> Hook:
    if ("moves" in hooks) == ("heap_moves" in hooks):
        raise Misuse("must define either moves() or heap_moves()")
    hook = hooks.get("moves") or hooks["heap_moves"]
    if not hook.before_star:
        fail(hook.function, "needs a parameter for the position")
    return hook

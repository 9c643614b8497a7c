"""Speaks the rules protocol for a user's rules.py.

Its arguments are that file's path, and the input's fields as JSON. A position
travels as its Python repr, followed by " # " and the fields that never change.
"""

from __future__ import annotations

import contextlib
import inspect
import itertools
import json
import os
import resource
import runpy
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

MOST_MOVES = 200_000
MOST_MEMORY = 2 << 30
MOST_POINTS = 1 << 63
PATH, FIELDS = sys.argv[1], json.loads(sys.argv[2])
DATA = [field for field in FIELDS if field["kind"] != "length"]

Values = dict[str, Any]


class Misuse(BaseException):
    """Not an Exception, so that the rules cannot swallow it."""


class OutOfReach(Exception):
    """A position that the oracle cannot hold."""


class Closed:
    """Standard input and output, which belong to the protocol."""

    def write(self, text: str) -> NoReturn:
        raise Misuse(f"prints {text!r}; send debug text to sys.stderr instead")

    def read(self, *_: object) -> NoReturn:
        raise Misuse("reads standard input, but the input comes as parameters")

    readline = read

    def flush(self) -> None:
        pass


def read_case(tokens: list[str]) -> Values:
    values: Values = {}
    rest = iter(tokens)
    for field in FIELDS:
        name, kind = field["name"], field["kind"]
        length = values.get(field["length"], field["length"])
        if kind == "letters":
            values[name] = "" if length == 0 else next(rest, "")
            values.setdefault(field["length"], len(values[name]))
        elif kind == "list":
            values[name] = [int(next(rest)) for _ in range(length)]
        elif kind == "tree":
            values[name] = [(int(next(rest)), int(next(rest))) for _ in range(length - 1)]
        elif field["written"]:
            values[name] = int(next(rest))
    return values


def write_case(values: Values) -> Iterator[Any]:
    lengths = {
        field["length"]: len(values[field["name"]]) + (field["kind"] == "tree")
        for field in DATA
        if field["kind"] != "number"
    }
    if any(values.get(name, length) != length for name, length in lengths.items()):
        raise KeyError("the rules hold a length that the list no longer has")
    for field in FIELDS:
        if field["kind"] == "list":
            yield from values[field["name"]]
        elif field["kind"] == "tree":
            yield from itertools.chain.from_iterable(values[field["name"]])
        elif field["written"]:
            yield {**values, **lengths}[field["name"]]


def pick(function: Callable[..., Any], names: Iterable[str], values: Values) -> Values:
    """The named parameters, from the input's fields or else from their defaults."""
    parameters = inspect.signature(function).parameters
    picked = {name: values.get(name, parameters[name].default) for name in names}
    for name, value in picked.items():
        if value is inspect.Parameter.empty:
            known = ", ".join(field["name"] for field in FIELDS)
            fail(function, f"has the parameter {name}, but the input's fields are {known}")
    return picked


def fail(function: Callable[..., Any], message: str) -> NoReturn:
    line = inspect.unwrap(function).__code__.co_firstlineno
    raise Misuse(f"{function.__name__}() on line {line} {message}")


class Rules:
    def __init__(self, scope: Values, is_scoring: bool) -> None:
        self.scope, self.is_scoring = scope, is_scoring
        self.is_sum = "heap_moves" in scope
        if self.is_sum == ("moves" in scope):
            raise Misuse("must define either moves() or heap_moves()")
        self.function = scope["heap_moves" if self.is_sum else "moves"]
        self.parameters = inspect.signature(self.function).parameters
        names = list(self.parameters)
        self.changing = [
            n for n in names if self.parameters[n].kind != inspect.Parameter.KEYWORD_ONLY
        ]
        if not self.changing:
            fail(self.function, "needs a parameter for the position")
        if self.is_sum:
            del self.changing[1:]
        self.fixed = names[len(self.changing) :]
        # The fields that make up the position, where the parameters do not name them.
        self.free = [field for field in DATA if field["name"] not in self.fixed]
        is_named = self.changing[0] in (field["name"] for field in DATA)
        self.by_name = not self.is_sum and (is_named or len(self.changing) > 1)

    def start(self, case: str) -> Iterator[str]:
        values = read_case(case.split())
        free = [values[field["name"]] for field in self.free]
        if start := self.scope.get("start"):
            opening = start(**pick(start, inspect.signature(start).parameters, values))
        elif self.by_name:
            opening = single(list(pick(self.function, self.changing, values).values()))
        elif self.is_sum:
            lists = [value for value in free if isinstance(value, list)]
            if lists and len(free) > 1:
                names = ", ".join(field["name"] for field in self.free)
                fail(
                    self.function,
                    f"leaves {names} all to be heaps; take the others as parameters, or define start()",
                )
            opening = lists[0] if lists else free
        else:
            opening = single(free)
        fixed = pick(self.function, self.fixed, values)
        yield "to " + self.spell(opening, f" # {fixed!r}" if fixed else "")

    def spell(self, position: Any, context: str) -> str:
        if position is None:
            fail(self.function, "gave None for a position")
        if self.is_sum and isinstance(position, (tuple, list)):
            return " | ".join(f"{heap!r}{context}" for heap in position)
        count = len(self.changing)
        if count > 1:
            if not isinstance(position, (tuple, list)) or len(position) != count:
                fail(
                    self.function,
                    f"gave {position!r}, but a position is ({', '.join(self.changing)}); "
                    "put parameters that never change after a *",
                )
            position = tuple(position)
        return f"{position!r}{context}"

    def parse(self, text: str) -> tuple[Any, Values]:
        position, _, context = text.partition(" # ")
        return eval(position, self.scope), eval(context, self.scope) if context else {}

    def options(self, position: Any, fixed: Values) -> Iterable[Any]:
        arguments = position if len(self.changing) > 1 else [position]
        options = self.function(*arguments, **fixed)
        if not isinstance(options, Iterable):
            fail(self.function, f"returned {options!r} instead of a list of moves")
        return options

    def moves(self, text: str) -> Iterator[str]:
        _, mark, context = text.partition(" # ")
        for option in self.options(*self.parse(text)):
            if not self.is_scoring:
                yield "to " + self.spell(option, mark + context)
            elif (
                isinstance(option, (tuple, list))
                and len(option) == 2
                and isinstance(option[0], int)
            ):
                if abs(option[0]) >= MOST_POINTS:
                    raise OutOfReach
                yield f"gain {option[0]:d} to " + self.spell(option[1], mark + context)
            else:
                fail(
                    self.function,
                    f"gave {option!r}, but in scoring play a move is (points, position)",
                )

    def input(self, text: str) -> Iterator[str]:
        if not text or "start" in self.scope:
            return
        parts = [self.parse(part) for part in text.split(" | ")]
        first, fixed = parts[0]
        names = [field["name"] for field in self.free]
        if self.by_name:
            names = self.changing
        if self.is_sum and self.free[0]["kind"] == "list":
            # An emptied heap is no valid input, and makes no difference.
            low = int(self.free[0]["low"]["offset"])
            heaps = [
                h
                for h, _ in parts
                if not isinstance(h, int) or h >= low or list(self.options(h, fixed))
            ]
            given = [heaps]
        elif self.is_sum:
            given = [heap for heap, _ in parts]
        else:
            given = list(first) if len(names) > 1 else [first]
        values = {**fixed, **dict(zip(names, given))}
        hidden = [name for name in values if all(name != field["name"] for field in FIELDS)]
        is_opening = all(values[name] == self.parameters[name].default for name in hidden)
        if is_opening and len(given) == len(names):
            with contextlib.suppress(KeyError, TypeError):
                yield "case " + " ".join(map(str, write_case(values)))


def single(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else tuple(values)


def complaint(error: BaseException) -> str:
    lines = [
        frame.lineno
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == PATH
    ]
    if isinstance(error, KeyboardInterrupt):
        message = "is still running"
    elif isinstance(error, Misuse):
        message = str(error)
    else:
        message = f"raises {type(error).__name__}: {error}"
    return "error " + " ".join((f"line {lines[-1]} {message}" if lines else message).split())


def serve() -> None:
    requests, replies = sys.stdin, sys.stdout
    sys.stdin = sys.stdout = Closed()
    sys.path[0] = os.path.dirname(PATH)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    rules = None
    for request in requests:
        verb, _, text = request.rstrip("\n").partition(" ")
        try:
            rules = rules or Rules(runpy.run_path(PATH), sys.argv[3] == "scoring")
            lines = list(itertools.islice(getattr(rules, verb)(text), MOST_MOVES + 1))
            reply = "full" if len(lines) > MOST_MOVES else "\n".join([*lines, "end"])
        except (MemoryError, OutOfReach):
            reply = "full"
        except BaseException as error:  # noqa: BLE001 - whatever the rules do is reported
            reply = complaint(error)
        print(reply, file=replies, flush=True)


serve()

"""From the values of positions to a case's output, and the hooks that look at inputs and outputs."""

from __future__ import annotations

import math
import numbers
import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any, TypeVar

from . import grundy, hooks, minimax, retrograde
from .errors import Misuse, OutOfReach, Restart, brief, fail
from .game import Game
from .hooks import Values
from .meter import Meter
from .repeat import Repeater, uncache_generators
from .rules import Rules

T = TypeVar("T")
# A position with its game, and who would move there if the players took turns.
Place = tuple[Game, Any, int]

# The memo is dropped when it passes this many positions, which bounds the memory.
MOST_STATES = 1_500_000
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,199}")
NUMERAL = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


class Rejected(BaseException):
    """The output cannot be read as `accept_output` wants."""


class Tokens:
    """The `out` of `accept_output`."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.taken = 0

    def word(self) -> str:
        if self.taken == len(self.tokens):
            raise Rejected("the output ends too soon")
        self.taken += 1
        return self.tokens[self.taken - 1]

    def int(self, low: float = -math.inf, high: float = math.inf) -> int:
        token = self.word()
        if not INTEGER.fullmatch(token):
            raise Rejected(f"{brief(token)} stands where an integer should")
        if not low <= int(token) <= high:
            raise Rejected(f"{token} stands where an integer from {low} to {high} should")
        return int(token)


class Problem:
    def __init__(self, scope: Values, setup: Values, meter: Meter) -> None:
        self.meter = meter
        self.names = [field["name"] for field in setup["parameters"]]
        uncache_generators(scope)
        self.repeater = Repeater()
        self.hooks = hooks.find(scope, self.names, setup["is_interactive"])
        self.has_moves = "moves" in self.hooks or "heap_moves" in self.hooks
        self.builds_output = "expected_output" in self.hooks or "accept_output" in self.hooks
        self.setup = {**setup, "words": 0} if self.builds_output else setup
        # The positions whose values the current case has asked for.
        self.asked: list[Place] = []
        # The same where they are answered by Grundy values, and in either way their values.
        self.sums: list[grundy.Sum] = []
        self.values: list[Any] = []

    @cached_property
    def rules(self) -> Rules:
        """Not built until needed, since reading and generating inputs need no moves."""
        return Rules(self.hooks, self.setup, self.meter)

    def fields(self, case: list[Any]) -> Values:
        """The values of a case by name. The hooks work on it from now on."""
        values = dict(zip(self.names, case))
        for field in self.setup["parameters"]:
            if field["is_table"]:
                values[field["name"]] = as_tuples(values[field["name"]], field["depth"])
        self.meter.subject = values
        self.meter.spend(1)
        return values

    def patiently(self, job: Callable[[], T]) -> T:
        while True:
            try:
                return job()
            except Restart:
                self.meter.stack.clear()
            except (OverflowError, RecursionError) as error:
                self.meter.excuse(error)

    def place(self, fields: Values, changes: Values) -> Place:
        rules = self.rules
        turn = rules.turn(changes)
        game, position = rules.opening(fields, changes)
        return game, game.key(position), turn

    def value(self, place: Place) -> Any:
        game = place[0]
        solver: Any = minimax if self.rules.endless is None else retrograde
        self.meter.spend(1)
        try:
            self.repeater.check(*place)
            return solver.value(*place)
        finally:
            self.rules.ensure_unchanged(game)

    def best_move(self, place: Place, lead: Any) -> tuple[Any, Place] | None:
        game, key, turn = place
        solver: Any = minimax if self.rules.endless is None else retrograde
        move = solver.best_move(game, key, turn, lead)
        return move and (move[0], (game, move[1], 1 - game.mover(key, turn)))

    def asker(self, fields: Values, heap_limit: float | None) -> Callable[..., Any]:
        """The `value` of the output hooks. With a limit on heaps it goes by Grundy values."""
        self.asked = []
        self.sums = []
        self.values = []

        def by_search(changes: Values) -> Any:
            self.asked.append(self.place(fields, changes))
            return self.value(self.asked[-1])

        def by_tables(changes: Values, limit: float) -> int:
            turn = self.rules.turn(changes)
            heaps = grundy.Sum(*self.rules.opening(fields, changes))
            self.sums.append(heaps)
            if heaps.is_hopeless(limit):
                raise OutOfReach
            try:
                return 1 if (heaps.nim_sum() != 0) == (turn == 0) else -1
            finally:
                self.rules.ensure_unchanged(heaps.game)

        def value(**changes: Any) -> Any:
            found = by_search(changes) if heap_limit is None else by_tables(changes, heap_limit)
            self.values.append(found)
            return found

        return value

    def forget(self) -> None:
        self.rules.games.clear()
        self.rules.states = 0

    def answer(self, fields: Values, heap_limit: float | None = None) -> Values:
        """The output, and the sign of the value if that says who wins."""
        if self.rules.states > MOST_STATES:
            self.forget()
        value = self.asker(fields, heap_limit)
        text = None
        if "expected_output" in self.hooks:
            text = self.spell_output(self.hooks["expected_output"].call(fields, value=value))
        elif "accept_output" in self.hooks:
            # There is no output to check yet. The opening tells whether the case is within reach.
            if "value" in self.hooks["accept_output"].names and self.rules.has_opening(fields):
                value()
        elif self.setup["words"]:
            return {"sign": sign(value()), "text": None}
        elif self.setup["is_total"]:
            value()
            text = self.spell(self.first_players_total(self.asked[0]))
        else:
            text = self.spell_value(value())
        has_winner = len(self.values) == 1 and self.rules.is_about_winning
        return {"sign": sign(self.values[0]) if has_winner else None, "text": text}

    def first_players_total(self, place: Place) -> Any:
        if "final_value" in self.hooks:
            fail(
                self.hooks["final_value"].function,
                'adds to the lead, so the output cannot be "total"',
            )
        total = 0
        while move := self.best_move(place, 0):
            game, key, turn = place
            points, place = move
            total += 0 if game.mover(key, turn) else points
        return total

    def spell_value(self, value: Any) -> str:
        return (
            " ".join(map(self.spell_value, value))
            if isinstance(value, tuple)
            else self.spell(value)
        )

    def spell(self, token: Any) -> str:
        """A guess at how the contest prints anything else could reject a right solution."""
        if isinstance(token, bool) or not isinstance(token, (str, numbers.Real)):
            raise Misuse(f"gives {brief(token)} for the output, which takes words and numbers")
        if isinstance(token, (str, numbers.Integral)):
            return str(token)
        if math.isinf(token) or token == int(float(token)):
            return str(token if math.isinf(token) else int(float(token)))
        if not self.setup["has_tolerance"]:
            raise Misuse(
                f"gives {token} for the output; allow an error in problem.toml: tolerance = 1e-6"
            )
        return repr(float(token))

    def spell_output(self, output: Any) -> str:
        if isinstance(output, (set, frozenset, dict, bool)) or output is None:
            message = (
                f"gave {brief(output)} instead of a token, a list of tokens or a list of lines"
            )
            fail(self.hooks["expected_output"].function, message)
        if is_token(output):
            return self.spell(output)
        items = list(output)
        lines = [self.spell(it) if is_token(it) else " ".join(map(self.spell, it)) for it in items]
        is_lines = not all(map(is_token, items)) or any(" " in line for line in lines)
        return ("\n" if is_lines or self.setup["is_a_token_a_line"] else " ").join(lines)

    def complaint(
        self, fields: Values, out: Tokens, by_tables: bool = False, known: str | None = None
    ) -> str | None:
        """What `accept_output` finds wrong with the next case's output.

        `known` is the first token of a brute force's answer, which then stands for the value.
        """
        if known is not None:
            return self.objection(fields, out, partial(as_number, known))
        return self.objection(fields, out, self.asker(fields, math.inf if by_tables else None))

    def objection(self, fields: Values, out: Tokens, value: Callable[..., Any]) -> str | None:
        """The same with any function for `value`."""
        hook = self.hooks["accept_output"]
        start = out.taken

        def ask() -> Any:
            out.taken = start
            return hook.call(fields, out=out, value=value)

        try:
            verdict = self.patiently(ask)
        except Rejected as reason:
            return f"{reason}."
        except OutOfReach:
            out.taken = start
            raise
        if isinstance(verdict, str):
            return verdict.rstrip(".") + "." if verdict else "accept_output turns the output down."
        if not isinstance(verdict, bool):
            fail(hook.function, f"gave {brief(verdict)} instead of True, False or a sentence")
        return None if verdict else "accept_output turns the output down."

    def screen(self, hook: hooks.Hook, fields: Values) -> Any:
        """The judge sends such a hook only its own fields, so a message must show no others."""
        self.meter.subject = {name: fields[name] for name in hook.taken}
        return hook.call(fields)

    def is_valid(self, fields: Values) -> bool:
        hook = self.hooks["valid_input"]
        verdict = self.screen(hook, fields)
        if verdict is None or isinstance(verdict, str):
            fail(hook.function, f"gave {brief(verdict)} instead of True or False")
        return bool(verdict)

    def repair(self, fields: Values) -> Values:
        hook = self.hooks["repair_input"]
        changes = self.screen(hook, fields)
        if changes is not None and not isinstance(changes, dict):
            fail(hook.function, f"gave {brief(changes)} instead of a dict of changed fields")
        return changes or {}


def as_tuples(rows: list[Any], depth: int) -> list[Any]:
    """`depth` says in how many lists of blocks the rows lie."""
    return [as_tuples(row, depth - 1) if depth else tuple(row) for row in rows]


def as_number(token: str) -> float | str:
    """A word stays as it is, even one such as INF that Python would take for a number."""
    if not NUMERAL.fullmatch(token):
        return token
    return int(token) if token.lstrip("+-").isdigit() else float(token)


def is_token(output: Any) -> bool:
    return isinstance(output, str) or not isinstance(output, Iterable)


def sign(value: Any) -> int:
    return 0 if isinstance(value, (str, tuple)) else int(value > 0) - int(value < 0)

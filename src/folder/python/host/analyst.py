"""Follows an interactive game with the oracle: what it is worth, and what the solution owes.

The hook and the moves describe one game twice. Where their values differ, that is an error in the
rules and never a verdict.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any, NoReturn

from . import grundy
from .answers import MOST_STATES, Problem, sign
from .errors import Misuse, OutOfReach, brief
from .game import show_value
from .hooks import Values

# The part of the time left that the search may take in one game. The rest is for playing.
THINKING_SHARE = 0.15
# What looking up a position costs, in moves.
LOOK_COST = 20


class Outlook:
    """A position as the oracle sees it. `value` is the first player's, with the lead so far."""

    def __init__(self, value: Any, lead: Any, mover: int) -> None:
        self.value = value
        self.lead = lead
        self.mover = mover


class Analyst:
    def __init__(self, problem: Problem, fields: Values, knowledge: str) -> None:
        """`knowledge` is "search", "tables" or "none"."""
        self.problem = problem
        self.rules = problem.rules
        self.fields = fields
        self.words: int = problem.setup["words"]
        self.by_tables = knowledge == "tables"
        # From here on the judge keeps the time, as only it can tell the solution's from the hook's.
        self.seconds = THINKING_SHARE * (problem.meter.deadline - time.monotonic())
        problem.meter.deadline = math.inf
        if self.rules.states > MOST_STATES:
            problem.forget()
        # Nothing from where the game leaves the oracle's reach.
        self.now = None if knowledge == "none" else self.look({}, 0, 0)
        # The worst result with which the solution passes, where that is known.
        self.due: Any = self.now and self.now.value
        # Which player the solution is, once that has shown.
        self.side: int | None = None

    def look(self, changes: Values, turn: int, lead: Any) -> Outlook | None:
        problem, meter = self.problem, self.problem.meter

        def search() -> Outlook:
            game, position = self.rules.opening(self.fields, changes)
            if self.by_tables:
                wins = grundy.Sum(game, position).nim_sum() != 0
                self.rules.ensure_unchanged(game)
                return Outlook(1 if wins == (turn == 0) else -1, 0, turn)
            key = game.key(position)
            value = problem.value((game, key, turn))
            return Outlook(
                self.graded(value + lead if lead else value), lead, game.mover(key, turn)
            )

        began = time.monotonic()
        meter.deadline = began + self.seconds
        try:
            meter.spend(LOOK_COST)
            return problem.patiently(search) if self.seconds > 0 else None
        except (OutOfReach, MemoryError):
            return None
        finally:
            self.seconds -= time.monotonic() - began
            meter.deadline, meter.is_late = math.inf, False
            meter.stack.clear()

    def after(self, now: Outlook, position: Any) -> Outlook | None:
        """`position` is as the moves give one."""
        rules = self.rules
        lead = now.lead
        if rules.is_scoring:
            if not isinstance(position, (tuple, list)) or len(position) != 2:
                raise Misuse(f"has after= give {brief(position)} instead of (points, position)")
            points, position = position
            lead += -points if now.mover else points
        parts = position if rules.has_many else [position]
        if not isinstance(parts, (tuple, list)) or len(parts) != len(rules.changing):
            wanted = ", ".join(rules.changing)
            raise Misuse(f"has after= give {brief(position)}, but a position is ({wanted})")
        return self.look(dict(zip(rules.changing, parts)), 1 - now.mover, lead)

    def graded(self, value: Any) -> Any:
        """With output words, only who wins matters."""
        if not self.words:
            return value
        return sign(value) or (-1 if self.words == 2 else 0)

    def win(self) -> int:
        return 1 if (self.side or 0) == self.rules.maximizer else -1

    def is_worse(self, value: Any, than: Any) -> bool:
        """For the solution. Sums of fractions differ with their order."""
        if isinstance(value, float) and math.isclose(value, than, abs_tol=1e-9):
            return False
        return bool(value < than if self.win() > 0 else value > than)

    def choose_side(self, side: int) -> bool:
        """Says whether that may have been right. Whoever picks a side owes the better of the two."""
        self.side = side
        if self.now is None:
            self.due = self.win() if self.words == 2 else 0
            return True
        self.due = self.win() * abs(self.now.value)
        return not self.is_thrown_away()

    def begin_turn(self, is_solutions: bool) -> None:
        if self.side is None:
            opener = self.now.mover if self.now else 0
            self.side = opener if is_solutions else 1 - opener
        if self.now and (self.now.mover == self.side) != is_solutions:
            call, mover = ("read", "judge") if is_solutions else ("choose", "solution")
            raise Misuse(f"calls {call}(), but by the rules it is the {mover}'s turn")

    def is_thrown_away(self) -> bool:
        return self.now is not None and self.is_worse(self.now.value, self.due)

    def name(self, value: Any) -> str:
        if not self.rules.is_about_winning and not self.words:
            return f"the {'lead' if self.rules.is_scoring else 'value'} {show_value(value)}"
        return {1: "a win", 0: "a draw", -1: "a loss"}[sign(value) * self.win()]

    def owed(self) -> str:
        return self.name(self.due).replace("a ", "the ", 1)

    def disagree(self, what: str) -> NoReturn:
        assert self.now is not None
        moves = "heap_moves" if self.rules.is_sum else "moves"
        raise Misuse(
            f"interact() and {moves}() are not the same game. By the moves the solution is to get "
            f"{self.name(self.now.value)}, but {what}"
        )

    def complaint(self, result: Any, fail: Callable[[str], NoReturn]) -> str | None:
        """What is wrong with a game that ended so. `fail` is for a result that is none."""
        if self.side is None:
            self.side = self.now.mover if self.now else 0
        is_about_winning = self.rules.is_about_winning or self.words
        if isinstance(result, bool) and is_about_winning:
            value = self.win() if result else -self.win()
        elif isinstance(result, (int, float, tuple)) and not isinstance(result, bool):
            value = self.graded(result)
        else:
            wanted = "True, False" if is_about_winning else "the game's value"
            fail(f"gave {brief(result)} instead of {wanted} or a sentence")
        now = self.now
        if now and (self.is_worse(value, now.value) or self.is_worse(now.value, value)):
            self.disagree(f"interact() ends the game with {self.name(value)}")
        if self.due is None or not self.is_worse(value, self.due):
            return None
        if is_about_winning and self.name(self.due) == "a win":
            ending = "lost" if sign(value) else "only drew"
            return f"It {ending} a game that it could have won."
        return f"It ended with {self.name(value)}, and could have had {self.name(self.due)}."

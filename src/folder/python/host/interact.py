"""One game against a solution, by the hook `interact`."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any, Protocol

from .analyst import Analyst, Outlook
from .answers import INTEGER, Problem, Rejected, Tokens
from .errors import Misuse, fail
from .hooks import Values
from .opponent import Move, Moves, Opponent, as_listed

# The judge tries fewer moves than this at a fork of a line of play, and so sees that it is wider.
WIDEST_FORK = 65
# How many moves are tried, to name a better one than the solution's.
MOST_TRIED = 5000
LONGEST_QUOTE = 40


class Wire(Protocol):
    """The way to the solution."""

    def send(self, line: str) -> None: ...

    def receive(self) -> list[str]:
        """Its next tokens, or none if its output has ended."""

    def mark(self, remark: str) -> None:
        """On the line that was received last."""


class Silent(BaseException):
    """The solution's output has ended."""


class Table(Tokens):
    """The `game` of `interact`."""

    def __init__(self, analyst: Analyst, opponent: Opponent, wire: Wire) -> None:
        super().__init__([])
        self._analyst = analyst
        self._opponent = opponent
        self._wire = wire

    def word(self) -> str:
        if self.taken == len(self.tokens):
            self.tokens, self.taken = self._wire.receive(), 0
            if not self.tokens:
                raise Silent
        return super().word()

    def send(self, *tokens: Any) -> None:
        for line in spell(tokens).split("\n"):
            self._wire.send(line)

    @property
    def value(self) -> Any:
        return self._analyst.now and self._analyst.now.value

    def side(self) -> bool:
        """Reads which side the solution takes, and says whether that is the first."""
        setup = self._analyst.problem.setup
        sides: list[str] = setup["sides"]
        fold = str.lower if setup["ignore_case"] else str
        word = self.word()
        if fold(word) not in map(fold, sides):
            raise Rejected(f"{quoted(word)} stands where {' or '.join(sides)} should")
        side = int(fold(word) != fold(sides[0]))
        if not self._analyst.choose_side(side):
            self._mark(sides[1 - side])
        return side == 0

    def read(self, *options: Any, after: Callable[..., Any], legal: Any = None) -> Any:
        """Reads the solution's move."""
        analyst = self._analyst
        analyst.begin_turn(is_solutions=True)
        moves = Moves(options, legal)
        move: Move = ()
        for _ in options:
            move = (*move, self._option(moves.options(move), move))
        if not moves.allows(move):
            raise Rejected(f'The move "{spell(move)}" is illegal')
        if before := analyst.now:
            was_thrown_away = analyst.is_thrown_away()
            now = analyst.after(before, after(*move))
            if now and analyst.is_worse(before.value, now.value):
                analyst.disagree(f'its move "{spell(move)}" gets {analyst.name(now.value)}')
            analyst.now = now
            if analyst.is_thrown_away() and not was_thrown_away:
                self._mark(self._better_move(before, moves, after))
        return unwrapped(move)

    def choose(self, *options: Any, after: Callable[..., Any], legal: Any = None) -> Any:
        """The judge's move, or None if it has none. Sending it is left to the hook."""
        analyst = self._analyst
        analyst.begin_turn(is_solutions=False)
        moves = Moves(options, legal)
        is_line = self._opponent.kind == "line" and not analyst.is_thrown_away()
        listed = list(itertools.islice(moves.each(as_listed), WIDEST_FORK)) if is_line else []
        if listed:
            move = self._opponent.follow_line(listed)
            analyst.now = analyst.now and self._after_own(analyst.now, move, after)
            return unwrapped(move)
        has_moves = False
        for move in moves.each(self._opponent.order):
            has_moves = True
            before = analyst.now
            now = before and self._after_own(before, move, after)
            if not (before and now and analyst.is_worse(before.value, now.value)):
                analyst.now = now
                return unwrapped(move)
        if has_moves:
            analyst.disagree("no move that choose() offers the judge holds it to that")
        return None

    def _after_own(self, before: Outlook, move: Move, after: Callable[..., Any]) -> Outlook | None:
        analyst = self._analyst
        now = analyst.after(before, after(*move))
        if now and analyst.is_worse(now.value, before.value):
            analyst.disagree(
                f'the judge\'s move "{spell(move)}" leaves it {analyst.name(now.value)}'
            )
        return now

    def _option(self, options: Any, before: Move) -> Any:
        word = self.word()
        if INTEGER.fullmatch(word) and int(word) in options:
            return int(word)
        # A range would compare a word with each of its numbers.
        if not isinstance(options, range) and word in options:
            return word
        start = f'After "{spell(before)}", ' if before else ""
        span = ""
        if isinstance(options, range) and options and options.step == 1:
            span = f": it takes an integer from {options[0]} to {options[-1]}"
        raise Rejected(f"{start}{quoted(word)} makes no legal move{span}")

    def _better_move(self, before: Outlook, moves: Moves, after: Callable[..., Any]) -> str | None:
        analyst = self._analyst
        for move in itertools.islice(moves.each(as_listed), MOST_TRIED):
            now = analyst.after(before, after(*move))
            if now is None:
                break
            if not analyst.is_worse(now.value, analyst.due):
                return spell(move)
        return None

    def _mark(self, better: str | None) -> None:
        advice = f'; "{better}" keeps it' if better else ""
        self._wire.mark(f"throws away {self._analyst.owed()}{advice}")


def spell(tokens: Any) -> str:
    is_many = isinstance(tokens, (list, tuple))
    if tokens is None:
        raise Misuse("sends None, which choose() gives when the judge has no move")
    return " ".join(map(spell, tokens)) if is_many else str(tokens)


def quoted(word: str) -> str:
    return f'"{word[:LONGEST_QUOTE]}…"' if len(word) > LONGEST_QUOTE else f'"{word}"'


def unwrapped(move: Move) -> Any:
    return move[0] if len(move) == 1 else move


def play(
    problem: Problem, fields: Values, knowledge: str, description: str, wire: Wire
) -> tuple[Values, list[str]]:
    """Gives what `Played` in `problem/referee.rs` holds, and the tokens that were left unread."""
    hook = problem.hooks["interact"]
    analyst = Analyst(problem, fields, knowledge)
    opponent = Opponent(description)
    table = Table(analyst, opponent, wire)
    try:
        result = hook.call(fields, game=table)
        if isinstance(result, str):
            complaint = result.rstrip(".") + "."
        else:
            complaint = analyst.complaint(result, lambda text: fail(hook.function, text)) or ""
        ending: Any = {"failed": complaint[0].upper() + complaint[1:]} if complaint else "passed"
    except Rejected as reason:
        ending = {"failed": f"{reason}."}
    except Silent:
        # With no good move left, a solution may well crash or hang. It had lost before that.
        is_lost = analyst.is_thrown_away()
        ending = (
            {"failed": f"It threw away {analyst.owed()}, and then stopped."}
            if is_lost
            else "silent"
        )
    played = {"ending": ending, "was_perfect": analyst.now is not None, "forks": opponent.forks}
    return played, table.tokens[table.taken :]

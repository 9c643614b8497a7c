"""The moves that `interact` offers, and the order in which an opponent tries them."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

# A move is its tokens.
Move = tuple[Any, ...]
# Gives the places of so many options, in the order in which they are to be tried.
Order = Callable[[int], Iterator[int]]

# Among more options than this, finding a move must not take time in proportion to them.
MANY = 2000
FIRST_TRIES = 8


class Moves:
    """For each token its options, or a function from the tokens before it to its options."""

    def __init__(self, columns: tuple[Any, ...], legal: Callable[..., Any] | None) -> None:
        self.columns = columns
        self.legal = legal

    def options(self, before: Move) -> Any:
        column = self.columns[len(before)]
        options = column(*before) if callable(column) else column
        # A string would also contain its pieces, and a generator could be asked only once.
        is_ready = isinstance(options, (range, list, tuple, set, frozenset))
        return options if is_ready else list(options)

    def allows(self, move: Move) -> bool:
        return self.legal is None or bool(self.legal(*move))

    def each(self, order: Order, before: Move = ()) -> Iterator[Move]:
        if len(before) == len(self.columns):
            if self.allows(before):
                yield before
            return
        options = self.options(before)
        is_set = isinstance(options, (set, frozenset))
        if not (is_set and len(options) > MANY):
            listed = sorted(options) if is_set else options
            options = (listed[place] for place in order(count(listed)))
        for option in options:
            yield from self.each(order, (*before, option))


def count(options: Sequence[Any]) -> int:
    """`len` fails on a range of 2^63 numbers."""
    if isinstance(options, range) and options:
        return (options[-1] - options[0]) // options.step + 1
    return len(options)


def as_listed(count: int) -> Iterator[int]:
    return iter(range(count))


class Opponent:
    """In the course of one game. `problem/opponent.rs` describes the kinds."""

    def __init__(self, description: str) -> None:
        self.kind, *words = description.split()
        self.numbers = [int(word) for word in words]
        self.random: random.Random | None = None
        # In a line of play, how many moves each choice has had.
        self.forks: list[int] = []

    def draw(self, count: int) -> int:
        # Seeding takes as long as a short game, so it waits until it is needed.
        self.random = self.random or random.Random(sum(self.numbers))
        return self.random.randrange(count)

    def order(self, count: int) -> Iterator[int]:
        if count == 0:
            return
        kind = ("first", "last", "random")[self.draw(3)] if self.kind == "mixed" else self.kind
        start, step = (count - 1, -1) if kind == "last" else (0, 1)
        if kind == "random":
            start = self.draw(count)
        elif kind == "steady":
            start = self.numbers[0] * count >> 32
        if count > MANY:
            # The options near the opponent's favourite get used up, so it soon looks all over.
            yield from ((start + step * steps) % count for steps in range(FIRST_TRIES))
            start, step = self.draw(count), self.draw(count)
            while math.gcd(step, count) != 1:
                step += 1
        for steps in range(count):
            yield (start + step * steps) % count

    def follow_line(self, moves: list[Move]) -> Move:
        depth = len(self.forks)
        self.forks.append(len(moves))
        return moves[self.numbers[depth] % len(moves) if depth < len(self.numbers) else 0]

from __future__ import annotations

from collections.abc import Iterator
from typing import Any


def smaller_parts(number: int) -> list[range]:
    """The smaller part begins with a set bit of the number, other than its top one."""
    bits = [1 << place for place in range(number.bit_length() - 1)]
    return [range(bit, 2 * bit) for bit in bits if number & bit]


def start(n: int) -> tuple[int, int]:
    return n, n


def moves(a: int, b: int) -> Iterator[tuple[int, int]]:
    return ((x, x ^ p) for p in (a, b) for parts in smaller_parts(p) for x in parts)


def interact(n: int, game: Any) -> bool | str:
    parts = n, n
    is_judges_turn = not game.side()

    def legal(x: int, y: int) -> bool:
        return x ^ y in parts and max(x, y) < x ^ y

    for _ in range(64):
        if is_judges_turn:
            move = game.choose(
                parts, smaller_parts, lambda _, xs: xs, after=lambda p, _, x: (x, x ^ p)
            )
            parts = (move[2], move[2] ^ move[0]) if move else (0, 0)
            game.send(parts)
            if move is None:
                return True
        if not any(map(smaller_parts, parts)):
            return False
        parts = game.read(range(1, n), range(1, n), legal=legal, after=lambda x, y: (x, y))
        is_judges_turn = True
    return "It made more than 63 moves"

from bisect import bisect_left, insort
from typing import Any

# The set, the number last added, and how many moves are left.
Position = tuple[frozenset[int], int, int]


def start(n: int, s: list[int]) -> Position:
    return frozenset(s), 0, 2 * n + 1


def moves(s: frozenset[int], last: int, left: int, *, n: int, me: int) -> list[Position]:
    if me == 1:
        return [(s - {y}, 0, left - 1) for y in s if y < last and left]
    # The set never holds over n + 1 numbers, so a greater x is no better than n + 1.
    return [(s | {x}, x, left - 1) for x in range(n + 2) if x not in s]


def final_value(s: frozenset[int]) -> int:
    return min(set(range(len(s) + 1)) - s)


def interact(n: int, s: list[int], game: Any) -> int:
    left = 2 * n

    def is_new(x: int) -> bool:
        place = bisect_left(s, x)
        return s[place : place + 1] != [x]

    def added(x: int) -> Position:
        return frozenset(s) | {x}, x, left

    def removed(place: int) -> Position:
        return frozenset(s) - {s[place]}, 0, left - 1

    while True:
        x = game.read(range(10**9 + 1), legal=is_new, after=added)
        insort(s, x)
        place = game.choose(range(bisect_left(s, x) if left else 0), after=removed)
        game.send(-1 if place is None else s.pop(place))
        if place is None:
            return final_value(frozenset(s))
        left -= 2

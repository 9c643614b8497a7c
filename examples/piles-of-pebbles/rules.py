# The players have different moves: `me` is 0 on the first player's turn and 1 on the second's.
from collections.abc import Iterator
from itertools import product


def moves(A: list[int], *, X: int, Y: int, me: int) -> Iterator[list[int]]:
    take = Y if me else X
    choices = [(pile - take, pile) if pile >= take else (pile,) for pile in A]
    return (after for after in map(list, product(*choices)) if after != A)

# Rows of pairs arrive as one list for each column, and one column bounds the other.
from collections.abc import Iterator


def moves(L: list[int], R: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    for low, high in zip(L, R):
        free = [i for i in range(len(L)) if R[i] <= low or high <= L[i]]
        yield [L[i] for i in free], [R[i] for i in free]

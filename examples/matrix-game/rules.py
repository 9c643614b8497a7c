# A grid arrives as a list of rows.
from collections.abc import Iterator


def moves(a: list[list[int]]) -> Iterator[list[list[int]]]:
    for i, row in enumerate(a):
        for j, column in enumerate(zip(*a)):
            if 1 not in row and 1 not in column:
                yield [*a[:i], [*row[:j], 1, *row[j + 1 :]], *a[i + 1 :]]

# A grid arrives as a list of rows.
from collections.abc import Iterator


def moves(grid: list[list[int]]) -> Iterator[list[list[int]]]:
    for i, row in enumerate(grid):
        for j, column in enumerate(zip(*grid)):
            if 1 not in row and 1 not in column:
                yield [*grid[:i], [*row[:j], 1, *row[j + 1 :]], *grid[i + 1 :]]

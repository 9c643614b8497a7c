"""One case of Nim, by the rules alone."""

from functools import cache


@cache
def wins(piles: tuple[int, ...]) -> bool:
    return any(
        not wins(tuple(sorted((*piles[:index], left, *piles[index + 1 :]))))
        for index, pile in enumerate(piles)
        for left in range(pile)
    )


input()
print("Win" if wins(tuple(map(int, input().split()))) else "Lost")

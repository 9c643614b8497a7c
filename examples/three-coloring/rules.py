from typing import Any


def fits(grid: str, n: int, colour: int, cell: int) -> bool:
    row, column = divmod(cell, n)
    sides = {
        cell - n: row > 0,
        cell + n: row < n - 1,
        cell - 1: column > 0,
        cell + 1: column < n - 1,
    }
    return grid[cell] == "." and all(grid[it] != str(colour) for it in sides if sides[it])


def put(grid: str, colour: int, cell: int) -> str:
    return f"{grid[:cell]}{colour}{grid[cell + 1 :]}"


def start(n: int) -> tuple[str, int]:
    return "." * n * n, 0


# The judge is the first player.
def moves(grid: str, banned: int, *, n: int, me: int) -> list[tuple[str, int]]:
    if me == 0:
        return [(grid, colour) for colour in (1, 2, 3) if "." in grid]
    options = [(colour, cell) for cell in range(n * n) for colour in {1, 2, 3} - {banned}]
    return [(put(grid, *option), 0) for option in options if fits(grid, n, *option)]


def final_value(grid: str) -> bool:
    return "." in grid


def interact(n: int, game: Any) -> bool:
    grid = "." * n * n
    places = range(1, n + 1)

    def legal(colour: int, row: int, column: int) -> bool:
        return fits(grid, n, colour, (row - 1) * n + column - 1)

    def after(colour: int, row: int, column: int) -> tuple[str, int]:
        return put(grid, colour, (row - 1) * n + column - 1), 0

    def after_ban(colour: int) -> tuple[str, int]:
        return grid, colour

    for _ in range(n * n):
        banned = game.choose([1, 2, 3], after=after_ban)
        game.send(banned)
        grid, _ = after(*game.read({1, 2, 3} - {banned}, places, places, legal=legal, after=after))
    return True

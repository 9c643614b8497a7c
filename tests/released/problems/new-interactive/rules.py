from typing import Any


# Only the count of the numbers that are left matters.
def start(n: int) -> int:
    return 2 * n + 1


def moves(left: int) -> list[int]:
    return [left - 1] if left else []


def interact(n: int, game: Any) -> bool:
    unnamed = list(range(1, 2 * n + 2))

    def after(_number: int) -> int:
        return len(unnamed) - 1

    while True:
        unnamed.remove(game.read(unnamed, after=after))
        number = game.choose(unnamed, after=after)
        game.send(number or 0)
        if number is None:
            return True
        unnamed.remove(number)

from collections.abc import Iterator
from typing import Any


# A heap is an unbroken run of cards.
def heap_moves(run: int, L: int, R: int) -> Iterator[tuple[int, int]]:
    rests = range(max(run - R, 0), run - L + 1)
    return ((left, rest - left) for rest in rests for left in range(rest // 2 + 1))


def interact(N: int, L: int, R: int, game: Any) -> bool:
    cards = "." + "o" * N + "."

    def taken(x: int, y: int) -> str:
        return cards[:x] + "." * y + cards[x + y :]

    def lengths(x: int) -> range:
        return range(L, min(R, cards.index(".", x) - x) + 1)

    def after(x: int, y: int) -> list[int]:
        return [len(run) for run in taken(x, y).split(".") if run]

    is_its_turn = game.side()
    while "o" * L in cards:
        x, y = (game.read if is_its_turn else game.choose)(range(1, N + 1), lengths, after=after)
        if not is_its_turn:
            game.send(x, y)
        cards = taken(x, y)
        is_its_turn = not is_its_turn
    if not is_its_turn:
        game.send(0, 0)
    return not is_its_turn

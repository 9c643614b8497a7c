# Words of their own lengths, endless play, and a line of output for each start.
from typing import Any, Callable


def moves(last: str = "", *, s: list[str]) -> list[str]:
    return [word for word in s if word.startswith(last[-3:])]


def expected_output(s: list[str], value: Callable[..., Any]) -> list[list[str]]:
    names = {1: "Takahashi", -1: "Aoki", 0: "Draw"}
    return [[names[value(last=word, me=1)]] for word in s]

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def accept_output(n: int, x: int, a: list[int], out: Any, value: Callable[[], Any]) -> bool | str:
    if value() == "IMPOSSIBLE":
        return out.word() == "IMPOSSIBLE" or "no two values add up to x"
    first, second = out.int(1, n), out.int(1, n)
    if first == second:
        return "the two places are the same"
    return a[first - 1] + a[second - 1] == x or "the values there do not add up to x"

"""Runs a Python program, and counts its steps from line to line. mod.rs reads the records."""

import array
import atexit
import dis
import os
import sys
import threading
import time
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

BLOCK, COMPARISON, LINE, CUT = range(4)
# About a tenth of a second. A count ends a long run in the same place on any machine.
MOST_STEPS = 200_000
LINE_BITS = 20


def lines_of(code: CodeType) -> Iterator[int]:
    yield from (line for _, line in dis.findlinestarts(code) if line)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from lines_of(constant)


def trace(code: CodeType) -> None:
    """A step's weight is its time, since one line may do much, as `x in a_list` does."""
    steps: dict[int, list[int]] = {}
    step, line, taken, clock = [0, 0], 0, 0, time.perf_counter_ns
    began = clock()

    def save(*last: int) -> None:
        records = [(BLOCK, site, *counts) for site, counts in list(steps.items())]
        records += [(LINE, line, 0, 0) for line in set(lines_of(code))]
        numbers = [number for record in records for number in record]
        with open("judge-trace", "wb") as file:
            array.array("q", [*numbers, *last]).tofile(file)

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        nonlocal step, line, taken, began
        if event == "line":
            step[1] += clock() - began
            step = steps.setdefault(line << LINE_BITS | frame.f_lineno, [0, 0])
            step[0] += 1
            line = frame.f_lineno
            taken += 1
            if taken == MOST_STEPS:
                save(CUT, 0, 0, 0)
                os._exit(0)
            began = clock()
        return on_line

    def on_call(frame: FrameType, _event: str, _: object) -> Any:
        return on_line if frame.f_code.co_filename == code.co_filename else None

    atexit.register(save)
    threading.settrace(on_call)
    sys.settrace(on_call)


def main() -> None:
    del sys.argv[0]
    path = sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    trace(code)
    exec(code, {"__name__": "__main__", "__file__": path})  # noqa: S102


main()

"""The budget of a request: moves, and a clock that also notices rules that hang."""

from __future__ import annotations

import contextlib
import math
import re
import signal
import time
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, NoReturn

from .errors import Misuse, OutOfReach

TICK = 0.02
# Rules that take this long over a small position hang. A large one is only out of reach.
HANG_SECONDS = 4
TOO_SLOW_SECONDS = 0.7
# Reading or checking a whole large input may honestly take longer.
TOO_SLOW_FOR_A_CASE_SECONDS = 10
TICKS_A_HEARTBEAT = 10


class Hang(Misuse):
    def __init__(self) -> None:
        super().__init__("is still running")


class Meter:
    def __init__(self) -> None:
        self.moves = 0
        self.is_late = False
        # The positions being searched, each as (moves to come, game, key, turn).
        self.stack: list[tuple[Any, Any, Any, int]] = []
        # What the rules are working on, where that is no position on the stack.
        self.subject: Any = None
        self.deadline = math.inf
        # Why a search stopped with moves to spare, as `Obstacle` in budget.rs spells it.
        self.obstacle: object = None
        self.ticks = self.idle_ticks = self.moves_at_last_tick = 0

    def spend(self, moves: int) -> None:
        self.moves -= moves
        if self.moves < 0 or self.is_late:
            raise OutOfReach

    def give_up(self, obstacle: object) -> NoReturn:
        self.obstacle = obstacle
        raise OutOfReach

    @contextlib.contextmanager
    def as_far_as_it_goes(self) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            self.obstacle = "memory"
        except OutOfReach:
            if self.is_late and self.moves >= 0:
                self.obstacle = "slow_rules"

    def begin(self, moves: int, seconds: float) -> None:
        self.moves = moves
        self.is_late = False
        self.stack.clear()
        self.subject = self.obstacle = None
        self.deadline = time.monotonic() + seconds
        self.idle_ticks = 0

    def watch(self, heartbeat: Callable[[], object]) -> None:
        """From now on, `start_clock` makes the meter look at the rules every tick."""

        def tick(_signal: int, frame: FrameType | None) -> None:
            self.ticks += 1
            if self.ticks % TICKS_A_HEARTBEAT == 0:
                heartbeat()
            self.is_late = time.monotonic() > self.deadline
            # Ticks are counted, and not seconds, so that a pause of the whole machine is one tick.
            self.idle_ticks = self.idle_ticks + 1 if self.moves == self.moves_at_last_tick else 0
            self.moves_at_last_tick = self.moves
            # The search stops by itself at its next position, and must not be cut off midway.
            if frame is not None and frame.f_globals.get("__package__") != __package__:
                self.interrupt_if_stuck()

        signal.signal(signal.SIGALRM, tick)

    def interrupt_if_stuck(self) -> None:
        idle = self.idle_ticks * TICK
        if idle == 0:
            return
        if is_small(self.current()):
            if idle >= HANG_SECONDS:
                raise Hang
        elif self.is_late or idle >= (
            TOO_SLOW_SECONDS if self.stack else TOO_SLOW_FOR_A_CASE_SECONDS
        ):
            self.give_up("slow_rules")

    def excuse(self, error: BaseException) -> NoReturn:
        """For an error that a large position can cause in rules that are right."""
        if is_small(self.current()):
            raise error
        self.give_up("recursion" if isinstance(error, RecursionError) else "overflow")

    def current(self) -> Any:
        if not self.stack:
            return self.subject
        _, game, key, _ = self.stack[-1]
        return [game.position(key), *game.fixed.values()]

    @staticmethod
    def start_clock() -> None:
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)

    @staticmethod
    def stop_clock() -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)


def is_small(subject: Any) -> bool:
    """Small enough that even a loop over each of its numbers, one inside another, is soon done."""
    if isinstance(subject, dict):
        subject = list(subject.values())
    # This runs within a tick, and must be over before the next one.
    parts = [subject, *subject[:48]] if isinstance(subject, (list, tuple)) else [subject]
    if any(len(part) > 48 for part in parts if isinstance(part, (list, tuple, str, set, dict))):
        return False
    text = repr(subject)
    if len(text) > 48:
        return False
    return math.prod(max(int(digits), 2) for digits in re.findall(r"\d+", text)) <= 2000

"""The way to a solution through the judge, within a request to play a game.

A line to the judge is `<` and a line for the solution, `!` and a remark for the transcript, or `>`,
which asks for a line of the solution's next tokens.
"""

from __future__ import annotations

from typing import BinaryIO

from .meter import Meter

MOST_UNSENT_LINES = 1000


class JudgeWire:
    def __init__(self, requests: BinaryIO, replies: BinaryIO, meter: Meter) -> None:
        self.requests = requests
        self.replies = replies
        self.meter = meter
        self.unsent: list[str] = []

    def send(self, line: str) -> None:
        self.unsent.append(f"<{line}\n")
        if len(self.unsent) > MOST_UNSENT_LINES:
            self.exchange(wants_tokens=False)

    def mark(self, remark: str) -> None:
        self.unsent.append("!" + " ".join(remark.split()) + "\n")

    def receive(self) -> list[str]:
        self.unsent.append(">\n")
        return [token.decode() for token in self.exchange(wants_tokens=True).split()]

    def take_unsent(self) -> bytes:
        lines = "".join(self.unsent).encode(errors="replace")
        self.unsent.clear()
        return lines

    def exchange(self, wants_tokens: bool) -> bytes:
        # A heartbeat must not land within a line, and waiting for the solution is no hang.
        self.meter.stop_clock()
        self.replies.write(self.take_unsent())
        self.replies.flush()
        line = self.requests.readline() if wants_tokens else b""
        self.meter.idle_ticks = 0
        self.meter.start_clock()
        return line

#!/usr/bin/env python3
"""Exits with 42 if standard input is a valid test to the last space, else with 43."""

from __future__ import annotations

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

LAYOUT = json.loads("FORMAT")
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")


class Input:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.number = 0
        self.tokens: Iterator[str] | None = None
        self.require(self.lines.pop() == "", "the last line has no line break")

    def require(self, condition: bool, message: str) -> None:
        if not condition:
            print(f"line {self.number}: {message}", file=sys.stderr)
            sys.exit(43)

    def peek(self) -> str | None:
        return self.lines[self.number] if self.number < len(self.lines) else None

    def line(self) -> Iterator[str]:
        if self.tokens is None:
            line = self.peek()
            self.number += 1
            self.require(line is not None, "the input ends early")
            self.tokens = iter(line.split(" ") if line else [])
        return self.tokens

    def end_line(self) -> None:
        self.require(next(self.line(), None) is None, "the line goes on too long")
        self.tokens = None

    def integer(self, name: str, low: int, high: int) -> int:
        token = next(self.line(), "")
        valid = INTEGER.fullmatch(token) is not None and low <= int(token) <= high
        self.require(valid, f"{name} must be an integer from {low} to {high}")
        return int(token)

    def tree(self, vertices: int) -> None:
        leader = list(range(vertices + 1))
        for _ in range(vertices - 1):
            ends = []
            for _ in range(2):
                vertex = self.integer("a vertex", 1, vertices)
                while leader[vertex] != vertex:
                    leader[vertex] = leader[leader[vertex]]
                    vertex = leader[vertex]
                ends.append(vertex)
            self.require(ends[0] != ends[1], "this edge closes a cycle")
            leader[ends[0]] = ends[1]
            self.end_line()

    def items(self, field: dict[str, Any], length: int, low: int, high: int) -> None:
        name = field["name"]
        values = [self.integer(name, low, high) for _ in range(length)]
        if field["distinct"] or field["increasing"]:
            self.require(len(set(values)) == length, f"{name} repeats a value")
        if field["increasing"]:
            self.require(values == sorted(values), f"{name} is not increasing")
        if field["contains"]:
            self.require(int(field["contains"]) in values, f"{name} lacks a value")

    def case(self) -> dict[str, int]:
        numbers: dict[str, int] = {}
        word = None
        for field in LAYOUT["fields"]:
            name, kind = field["name"], field["kind"]
            low, high = (
                int(field[end]["offset"]) + numbers.get(field[end]["field"], 0)
                for end in ("low", "high")
            )
            length = numbers.get(field["length"], field["length"])
            if kind == "tree":
                self.tree(length)
                continue
            if kind == "list":
                self.items(field, length, low, high)
            elif kind == "letters":
                word = word or (next(self.line(), "") if length else "")
                valid = len(word) == length and set(word) <= set(field["letters"])
                self.require(
                    valid and (field["contains"] or "") in word, f"{name} is not a valid string"
                )
                word = None
            elif field["written"]:
                numbers[name] = self.integer(name, low, high)
            else:
                word = next(self.line(), "")
                numbers[name] = len(word)
                self.require(low <= len(word) <= high, f"{name} is out of bounds")
            if field["ends_line"]:
                self.end_line()
        return numbers


def main() -> None:
    text = Input(sys.stdin.buffer.read().decode("latin-1"))
    most, count, sums = LAYOUT["max_cases"], 0, Counter[str]()
    declared = 1 if LAYOUT["framing"] == "one" else None
    if LAYOUT["framing"] == "count":
        declared = text.integer("the number of cases", 1, most)
        text.end_line()
    # With no sentinel, the cases end where there is no line to peek at.
    while count < declared if declared else text.peek() != LAYOUT["sentinel"]:
        sums.update(text.case())
        count += 1
    text.number += LAYOUT["sentinel"] is not None
    text.require(text.peek() is None, "the input goes on after its last case")
    text.require(1 <= count <= (most or count), "the number of cases is out of bounds")
    for field in LAYOUT["fields"]:
        if field["sum"]:
            text.require(
                sums[field["name"]] <= field["sum"], f"the sum of {field['name']} is too large"
            )
    sys.exit(42)


main()

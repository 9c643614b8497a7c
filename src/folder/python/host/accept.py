"""`accept_output` on a whole output, with `value` from the rules or from another program's answers.

A second solution prints outputs and no values. Its values are those under which the hook accepts
what it printed.
"""

from __future__ import annotations

from functools import partial
from typing import Any

from .answers import Problem, Tokens, as_number
from .errors import Misuse, OutOfReach
from .hooks import Values

# The value of each position that the hook asks about, by the changes that lead there.
Claims = dict[str, Any]

MOST_READINGS = 64


class Unclaimed(BaseException):
    """The hook asks for a value that the reading at hand does not have."""

    def __init__(self, changes: Values) -> None:
        self.changes = changes


def outputs(
    problem: Problem,
    cases: list[Any],
    by_tables: list[bool],
    known: list[str | list[str] | None],
    tokens: list[str],
) -> Values:
    """An `Acceptance`, as in grade.rs.

    `known` has for each case the first token of a brute force's answer, or a second solution's
    tokens from that case on, or nothing where the rules answer.
    """
    out, second = Tokens(tokens), Tokens([])
    accepted = 0
    complaint, is_disputed = None, False
    with problem.meter.as_far_as_it_goes():
        for case, is_by_tables, answer in zip(cases, by_tables, known):
            fields = problem.fields(case)
            if isinstance(answer, list):
                second = Tokens(answer) if answer else second
                complaint, is_disputed = against(problem, fields, out, second)
            else:
                complaint = problem.complaint(fields, out, is_by_tables, answer)
            if complaint:
                break
            accepted += 1
    return {
        "cases": accepted,
        "tokens": out.taken,
        "complaint": complaint,
        "is_disputed": is_disputed,
    }


def against(
    problem: Problem, fields: Values, out: Tokens, second: Tokens
) -> tuple[str | None, bool]:
    """What is wrong with the next case's output, and whether that rests on the second solution."""
    found = readings(problem, fields, second)
    if not found or len({end for _, end in found}) > 1:
        raise OutOfReach
    first, second.taken = found[0]
    search = problem.asker(fields, None)

    def value(**changes: Any) -> Any:
        key = name(changes)
        if key in first and all(claims.get(key) == first[key] for claims, _ in found):
            return first[key]
        return search(**changes)

    start = out.taken
    complaint = problem.objection(fields, out, value)
    if not complaint:
        return None, False
    out.taken = start
    # A right output passes under its own values, if those can be told. A word may have other
    # spellings, and a game's score need not be printed.
    if problem.has_moves:
        may_guess = problem.rules.is_about_winning
    else:
        own = first_value(out)
        may_guess = not isinstance(own, str) or own in first.values()
    return complaint, readings(problem, fields, out, may_guess) != []


def readings(
    problem: Problem, fields: Values, out: Tokens, may_guess: bool = True
) -> list[tuple[Claims, int]] | None:
    """All the values under which the next case's output passes, each with where that output ends.

    None if they cannot be listed.
    """
    start = out.taken
    own = first_value(out)
    found = []
    untried: list[Claims] = [{}]
    for claims in untried:
        try:
            if not problem.objection(fields, out, partial(claimed, claims)):
                found.append((claims, out.taken))
        except Unclaimed as asked:
            values = guesses(problem, asked.changes, own)
            if not values or not may_guess or len(untried) > MOST_READINGS:
                return None
            untried += [{**claims, name(asked.changes): it} for it in values]
        except (Exception, Misuse, OutOfReach):  # noqa: BLE001 - no hook has to bear a wrong value
            return None
        finally:
            out.taken = start
    return found


def claimed(claims: Claims, /, **changes: Any) -> Any:
    if name(changes) not in claims:
        raise Unclaimed(changes)
    return claims[name(changes)]


def guesses(problem: Problem, changes: Values, own: float | str) -> list[Any]:
    if problem.has_moves and problem.rules.is_about_winning:
        return list({1, -1, problem.rules.endless} - {None})
    return [] if changes else [own]


def first_value(out: Tokens) -> float | str:
    return as_number("".join(out.tokens[out.taken : out.taken + 1]))


def name(changes: Values) -> str:
    return repr(sorted(changes.items()))

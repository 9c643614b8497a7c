"""Rules as a text, hosted in this process: no judge, no pipe and no clock."""

import math
import sys
import textwrap
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "src/folder/python"))

from host.answers import Problem
from host.meter import Meter

PLENTY = 10**9
SEEDS = range(150)


def parameter(name):
    """`a[]` is a list, `#n` the length of one, and a bare name a number."""
    return {
        "name": name.strip("#[]"),
        "is_size": name.startswith("#"),
        "is_list": name.endswith("[]"),
        "is_table": False,
        "rows": None,
        "least": 1,
    }


def setup(fields, play="normal", goal="max", endless=None, **changes):
    """What `setup` in `folder/python/mod.rs` sends."""
    return {
        "parameters": [parameter(name) for name in fields.split()],
        "convention": {"play": play, "goal": goal, "endless": endless},
        "words": 2,
        "sides": ["First", "Second"],
        "case_label": None,
        "is_interactive": False,
        "ignore_case": False,
        "has_brute_force": False,
        "has_tolerance": False,
        "is_total": False,
        "is_a_token_a_line": False,
        **changes,
    }


def hosted(source, fields, given=(), moves=PLENTY, **manifest):
    """`given` holds further names for the rules to use."""
    scope = dict(given)
    exec(textwrap.dedent(source), scope)  # noqa: S102 - the test's own rules
    meter = Meter()
    meter.begin(moves, math.inf)
    return Problem(scope, setup(fields, **manifest), meter)


def answer(problem, *case, by_tables=False):
    """The output's text, or else the sign of the first player's value."""
    limit = math.inf if by_tables else None
    found = problem.patiently(lambda: problem.answer(problem.fields(case), limit))
    return found["sign"] if found["text"] is None else found["text"]

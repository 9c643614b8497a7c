#!/usr/bin/env python3
"""Prints the share of its time limit that each shipped solution takes on its slowest input.

Usage: solution-times.py JUDGE
"""

import json
import subprocess
import sys
from typing import Any


def judge(*arguments: str) -> Any:
    return json.loads(subprocess.check_output([sys.argv[1], *arguments, "--json"]))


timings = [judge("bench", problem["name"], "--seed", "1") for problem in judge("list")]
for timing in sorted(timings, key=lambda timing: -timing["solutions"][0]["share_of_limit"]):
    shipped = timing["solutions"][0]
    milliseconds, share = 1000 * shipped["median_seconds"], shipped["share_of_limit"]
    print(f"{timing['problem']:<26}{milliseconds:7.1f} ms {share:6.1%}")

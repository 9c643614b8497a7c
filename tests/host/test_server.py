"""Requests and replies, with the host in a process of its own as the judge starts it."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import TestCase

from support import PLENTY, setup  # isort: skip
import host

TAKING = "def moves(n):\n    return [n - x for x in (1, 2) if x <= n]\n"


def replies(rules, *requests, moves=PLENTY):
    """The reply to `load`, and those to requests that are each a verb and its arguments."""
    lines = [["load", PLENTY, None, setup("n")]]
    lines += [[verb, moves, None, *arguments] for verb, *arguments in requests]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules.py")
        path.write_text(rules)
        served = subprocess.run(
            [
                sys.executable,
                "-Bc",
                "import sys, host.server; host.server.serve(sys.argv[1])",
                path,
            ],
            cwd=Path(host.__file__).parents[1],
            input="".join(json.dumps(line) + "\n" for line in lines),
            capture_output=True,
            text=True,
            check=True,
        )
    return [json.loads(line) for line in served.stdout.splitlines() if line]


class Requests(TestCase):
    def test_answers_go_as_far_as_the_budget(self):
        _, reply = replies(TAKING, ("answer", [[3], [4], [999], [5]]), moves=500)
        self.assertEqual([it["sign"] for it in reply["result"]], [-1, 1])
        self.assertEqual(reply["moves"], 0)

    def test_a_line_of_play_is_followed_by_handles(self):
        requests = [("start", [5]), ("best", [0, 0], 0), ("show", [1, 1]), ("value", [1, 1])]
        results = [reply["result"] for reply in replies(TAKING, *requests)[1:]]
        self.assertEqual(results, [[0, 0], [[0, [1, 1]]], "3", {"sign": 1, "text": "1"}])

    def test_an_error_names_the_line_and_the_position_and_the_host_goes_on(self):
        rules = "def moves(n):\n    return [6 // n - 6]\n"
        _, failed, traits = replies(rules, ("answer", [[1]]), ("traits",))
        self.assertRegex(failed["error"], 'position "0": line 2 raises ZeroDivisionError')
        self.assertTrue(traits["result"]["is_symmetric"])

    def test_an_outline_is_of_the_code_and_not_of_its_comments_or_strings(self):
        rules = TAKING + (
            '# valid_inputs is meant as a hook.\n"""\ndef moves(n):\n"""\n'
            "def valid_inputs(n):\n    return helper(n)\n"
            "def helper(n):\n    return True\n"
            "def start(n):\n    return n\n"
        )
        outline = replies(rules, ("outline",))[1]["result"]
        self.assertEqual(outline["functions"], ["moves", "valid_inputs", "helper", "start"])
        self.assertEqual(outline["unused"], ["valid_inputs"])
        self.assertIn("valid_input", outline["absent_hooks"])
        self.assertNotIn("start", outline["absent_hooks"])

    def test_the_rules_cannot_use_the_judges_pipes(self):
        for line, message in [("print(1)", "prints '1'"), ("input()", "reads standard input")]:
            self.assertIn("line 3 " + message, replies(TAKING + line)[0]["error"])

    def test_the_rules_cannot_swallow_the_end_of_the_budget(self):
        rules = TAKING + (
            "def expected_output(value):\n"
            "    try:\n        return value()\n"
            "    except Exception:\n        return 'guessed'\n"
        )
        self.assertEqual(replies(rules, ("answer", [[999]]), moves=500)[1]["result"], [])

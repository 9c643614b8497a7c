"""What the output hooks give and accept, with values from the rules or from another program."""

from unittest import TestCase

from support import answer, hosted  # isort: skip
from host import accept
from host.answers import as_number
from host.errors import Misuse

A_WINNING_MOVE = """
    def moves(n): return [n - x for x in (1, 2, 4) if x <= n]
    def accept_output(n, out, value):
        to = out.int(-1, n)
        if value() < 0:
            return to == -1
        return to in moves(n) and value(n=to, me=1) > 0 or f"the move to {to} does not win"
"""
# The rules reach no case of this size within the budget.
HUGE = 3 * 10**12 + 1


def spelled(output, **manifest):
    rules = "def moves(n): return []\ndef expected_output(): return output"
    return answer(hosted(rules, "n", {"output": output}, **manifest), 1)


def accepted(cases, output, known=None, rules=A_WINNING_MOVE):
    problem = hosted(rules, "n", moves=50_000)
    known = known or [None] * len(cases)
    return accept.outputs(
        problem, [[n] for n in cases], [False] * len(cases), known, output.split()
    )


class Expected(TestCase):
    def test_tokens_and_lines(self):
        for output, text in [
            (10**30, "1" + "0" * 30),
            (4.0, "4"),
            (["YES", 3], "YES 3"),
            (["YES", [1, 2]], "YES\n1 2"),
            (["a b", "c"], "a b\nc"),
        ]:
            self.assertEqual(spelled(output), text)
        self.assertEqual(spelled([1, 2], is_a_token_a_line=True), "1\n2")
        self.assertEqual(spelled(0.25, has_tolerance=True), "0.25")

    def test_no_spelling_is_guessed(self):
        for output in [True, None, {1, 2}, [False], 0.25]:
            self.assertRaises(Misuse, spelled, output)


class Accepted(TestCase):
    def test_any_right_output_passes(self):
        found = accepted([4, 4, 3], "3 0 -1")
        self.assertEqual((found["cases"], found["tokens"], found["complaint"]), (3, 3, None))

    def test_the_first_wrong_case_is_named(self):
        for output, complaint in [
            ("3 2", "the move to 2 does not win."),
            ("3", "the output ends too soon."),
            ("3 03", "'03' stands where an integer should."),
            ("3 5", "5 stands where an integer from -1 to 4 should."),
        ]:
            found = accepted([4, 4], output)
            self.assertEqual((found["cases"], found["complaint"]), (1, complaint))

    def test_a_case_out_of_reach_is_neither_accepted_nor_rejected(self):
        found = accepted([4, HUGE], "3 -1")
        self.assertEqual((found["cases"], found["tokens"], found["complaint"]), (1, 1, None))

    def test_a_brute_forces_first_token_is_a_number_only_if_it_is_a_numeral(self):
        for token, value in [("-7", -7), ("2.50", 2.5), ("1e-3", 0.001), (".5", 0.5)]:
            self.assertEqual(as_number(token), value)
        for word in ["NO", "INF", "-inf", "Infinity", "nan", "1_0", "٣", "-", ""]:
            self.assertEqual(as_number(word), word)


class AgainstASecondSolution(TestCase):
    def outcome(self, output, second):
        found = accepted([HUGE], str(output), [[str(second)]])
        return found["cases"], bool(found["complaint"]), found["is_disputed"]

    def test_the_same_move_passes(self):
        self.assertEqual(self.outcome(HUGE - 1, HUGE - 1), (1, False, False))

    def test_another_winner_is_a_dispute(self):
        self.assertEqual(self.outcome(-1, HUGE - 1), (0, True, True))

    def test_an_illegal_move_is_wrong_whatever_the_second_solution_says(self):
        self.assertEqual(self.outcome(HUGE - 3, HUGE - 1), (0, True, False))

    def test_another_move_is_left_unchecked(self):
        self.assertEqual(self.outcome(HUGE - 4, HUGE - 1), (0, False, False))

    def test_a_second_solution_that_breaks_the_rules_checks_nothing(self):
        self.assertEqual(self.outcome(-1, HUGE - 3), (0, False, False))

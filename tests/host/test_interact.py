"""Games of `interact` against a solution that is a function in this process."""

from unittest import TestCase

from support import hosted  # isort: skip
from host import interact
from host.errors import Misuse
from host.opponent import MANY, Opponent

RULES = """
    def moves(n): return [n - x for x in (1, 2) if x <= n]
    def interact(n, game):
        is_its_turn = game.side()
        while n:
            options = range(1, min(n, most) + 1)
            if is_its_turn:
                n -= game.read(options, after=lambda x: n - x)
            else:
                taken = game.choose(options, after=lambda x: n - x)
                game.send(taken)
                n -= taken
            is_its_turn = not is_its_turn
        return not is_its_turn
"""


class Solution:
    """It names a side, and then takes what `strategy` gives for the stones that are left."""

    def __init__(self, n, side, strategy):
        self.n, self.unsaid, self.strategy = n, [side], strategy
        self.remarks = []

    def send(self, line):
        self.n -= int(line)

    def receive(self):
        if self.unsaid:
            return [self.unsaid.pop()]
        taken = self.strategy(self.n)
        self.n -= taken or 0
        return [str(taken)] if taken else []

    def mark(self, remark):
        self.remarks.append(remark)


def play(n, side, strategy, opponent="first", most=2):
    problem = hosted(RULES, "n", {"most": most}, is_interactive=True)
    solution = Solution(n, side, strategy)
    played, _ = interact.play(problem, {"n": n}, "search", opponent, solution)
    return played["ending"], solution.remarks


class Games(TestCase):
    def test_perfect_play_passes_against_every_opponent(self):
        for opponent in ["first", "last", "random 1", "mixed 2", "steady 3000000000", "line 1 0 1"]:
            for n in range(1, 12):
                side = "First" if n % 3 else "Second"
                self.assertEqual(play(n, side, lambda n: n % 3, opponent), ("passed", []))

    def test_one_slip_is_punished_and_marked(self):
        ending, remarks = play(8, "First", lambda n: 1 if n == 8 else n % 3 or 1)
        self.assertEqual(ending, {"failed": "It lost a game that it could have won."})
        self.assertEqual(remarks, ['throws away the win; "2" keeps it'])

    def test_the_wrong_side_is_marked(self):
        _, remarks = play(6, "First", lambda n: 1)
        self.assertEqual(remarks, ['throws away the win; "Second" keeps it'])

    def test_an_illegal_move_is_named(self):
        ending, _ = play(4, "First", lambda n: 3)
        self.assertIn('"3" makes no legal move: it takes an integer from 1 to 2', ending["failed"])

    def test_silence_is_left_to_the_judge_unless_the_game_was_lost(self):
        self.assertEqual(play(4, "First", lambda n: None)[0], "silent")
        self.assertIn("threw away the win", play(3, "First", lambda n: None)[0]["failed"])

    def test_a_protocol_for_another_game_is_an_error_and_no_verdict(self):
        with self.assertRaisesRegex(Misuse, "are not the same game"):
            play(3, "First", lambda n: 3, most=3)

    def test_every_opponent_tries_every_option(self):
        for opponent in ["first", "last", "random 1", "mixed 2", "steady 3000000000"]:
            for count in [0, 1, 7, MANY + 100]:
                self.assertEqual(set(Opponent(opponent).order(count)), set(range(count)))

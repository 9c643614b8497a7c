"""The ways to write one game, and the mistakes that get a message."""

from unittest import TestCase

from support import answer, hosted  # isort: skip
from host import packing
from host.errors import Misuse
from host.meter import is_small
from host.sampling import Sampler

NIMS = {
    "heaps": "def heap_moves(h): return range(h)",
    "tuples": """
        def start(a): return tuple(a)
        def moves(p): return [p[:i] + (x,) + p[i + 1:] for i in range(len(p)) for x in range(p[i])]
    """,
    "one list that is changed and yielded": """
        def moves(a):
            for i, h in enumerate(a):
                for a[i] in range(h):
                    yield a
                a[i] = h
    """,
    "dicts": """
        def start(a): return dict(enumerate(a))
        def moves(p): return [{**p, i: x} for i in p for x in range(p[i])]
    """,
    "a type that marshal would change": """
        def start(a): return bytearray(a)
        def moves(p):
            for i, h in enumerate(p):
                for x in range(h):
                    after = p.copy()
                    after[i] = x
                    yield after
    """,
    "a cached generator": """
        import functools
        @functools.cache
        def heap_moves(h): yield from range(h)
    """,
}

MISTAKES = {
    "x = 1": "must define either moves() or heap_moves()",
    "def moves(): return []": "needs a parameter for the position",
    "def moves(n): pass": "returned None instead of a list of moves",
    "def moves(n): return [None]": "gave None for a position",
    "def moves(n, *, k): return []": "has the parameter k, but the input's fields are n",
    "def moves(n, last=0): return [n - 1]": "but a position is (n, last)",
    "def moves(n): return []\ndef whose_turn(n): return 2": "gave 2 instead of 0 or 1",
    "def moves(n): return []\ndef final_value(n): return 'A'": "need a number",
    "calls = [0]\ndef moves(n):\n calls.append(0)\n return [len(calls) % 2][:n]": "different moves",
}


class Positions(TestCase):
    def test_every_way_to_write_nim_gives_its_winner(self):
        cases = [(a, b, c) for a in range(1, 4) for b in range(1, 4) for c in range(1, 4)]
        for name, rules in NIMS.items():
            problem = hosted(rules, "#n a[]")
            found = [answer(problem, 3, list(case)) for case in cases]
            self.assertEqual(found, [1 if a ^ b ^ c else -1 for a, b, c in cases], name)

    def test_a_default_is_state_that_the_input_lacks(self):
        rules = "def moves(n, most=1): return [(n - x, 2 * x) for x in range(1, min(n, most) + 1)]"
        self.assertEqual([answer(hosted(rules, "n"), n) for n in range(1, 5)], [1, -1, -1, 1])

    def test_each_value_of_a_fixed_field_has_a_memo_of_its_own(self):
        problem = hosted("def moves(n, *, k): return range(max(n - k, 0), n)", "n k")
        self.assertEqual([answer(problem, 12, k) for k in range(1, 7)], [-1, -1, -1, 1, -1, 1])

    def test_rules_may_use_up_a_fixed_list(self):
        rules = """
            def moves(n, *, a):
                return [n - x for x in [a.pop() for _ in range(len(a))] if x <= n]
        """
        problem = hosted(rules, "n a[]")
        self.assertEqual([answer(problem, n, [1, 2]) for n in (3, 4, 5, 6)], [-1, 1, 1, -1])

    def test_a_mistake_is_named(self):
        for rules, message in MISTAKES.items():
            with self.assertRaises(Misuse, msg=rules) as raised:
                answer(hosted(rules, "n"), 3)
            self.assertIn(message, str(raised.exception))

    def test_equal_values_are_packed_alike_however_their_parts_are_shared(self):
        row = [1, "ab"]
        for pack in (packing.pack_builtin, packing.pack_any):
            self.assertEqual(pack([row, row]), pack([[1, "ab"], [1, "".join("ab")]]))
            self.assertEqual(packing.unpack(pack([row, row])), [row, row])

    def test_only_a_small_position_can_be_blamed_for_a_hang(self):
        self.assertTrue(all(map(is_small, [40, (12, 9), "abc", {"n": 3, "a": [1, 2, 3]}])))
        self.assertFalse(any(map(is_small, [10**9, (50, 50), "a" * 49, [[0] * 49]])))


class Sampling(TestCase):
    def test_few_moves_are_taken_whole(self):
        sampler = Sampler(10, seed=1)
        self.assertEqual((sampler.pick(iter("abc"), 10), sampler.is_whole), (list("abc"), True))

    def test_many_moves_give_both_ends_and_repeat_with_the_seed(self):
        sampler = Sampler(10, seed=1)
        picked = sampler.pick(range(10**18), 10)
        self.assertEqual((len(picked), sampler.is_whole), (10, False))
        self.assertLessEqual({0, 10**18 - 1}, set(picked))
        self.assertEqual(picked, Sampler(10, seed=1).pick(range(10**18), 10))

"""Grundy tables beside the search of the whole sum, and periods beside the tables."""

import random
from unittest import TestCase

from support import SEEDS, answer, hosted  # isort: skip
from host import grundy, subtraction
from host.errors import Cycle, OutOfReach

TAKING = "def heap_moves(h): return [h - x for x in amounts if x <= h]"
SPLITTING = TAKING + " + [(x, h - cut - x) for x in range(1, h - cut)]"


def proof(body):
    scope = {}
    exec(f"def heap_moves(h): {body}", scope)  # noqa: S102 - the test's own rules
    return subtraction.prove(scope["heap_moves"], {})


class Tables(TestCase):
    def test_they_agree_with_playing_the_sum_out(self):
        winners = []
        for seed in SEEDS:
            dice = random.Random(seed)
            given = {"amounts": dice.sample(range(1, 5), 2), "cut": dice.randint(0, 3)}
            heaps = dice.choices(range(1, 8), k=3)
            problem = hosted(SPLITTING, "#n a[]", given)
            winners.append(answer(problem, 3, heaps))
            self.assertEqual(answer(problem, 3, heaps, by_tables=True), winners[-1], seed)
        self.assertGreater(min(map(winners.count, (1, -1))), 10)

    def test_a_winning_move_leaves_a_loss(self):
        problem = hosted(SPLITTING, "#n a[]", {"amounts": [1, 2], "cut": 1})
        heaps = grundy.Sum(*problem.rules.opening({"a": [4, 6, 7]}, {}))
        moves = [[heap for heap, _ in after] for after in heaps.winning_moves()]
        self.assertTrue(moves)
        self.assertEqual({answer(problem, len(it), it) for it in moves}, {-1})

    def test_equal_heaps_cancel_without_a_value(self):
        problem = hosted("def heap_moves(h): return range(h)", "#n a[]", moves=1000)
        self.assertEqual(answer(problem, 3, [10**18, 5, 10**18], by_tables=True), 1)
        self.assertTrue(problem.sums[0].rests_on_pairs())

    def test_a_cycle_is_an_error(self):
        problem = hosted("def heap_moves(h): return [h % 3 + 1]", "#n a[]")
        self.assertRaises(Cycle, answer, problem, 1, [1], by_tables=True)


class Periods(TestCase):
    def test_a_proved_period_gives_the_values_of_the_table(self):
        for seed in range(20):
            amounts = random.Random(seed).sample(range(1, 12), 3)
            values = []
            for heap in range(grundy.SMALL_HEAP + 100):
                values.append(grundy.mex({values[-x] for x in amounts if x <= heap}))
            problem = hosted(TAKING, "#n a[]", {"amounts": amounts})
            table = grundy.Table(problem.rules.game({}), ())
            large = range(grundy.SMALL_HEAP + 1, len(values))
            self.assertEqual([table.value(heap) for heap in large], values[large.start :], seed)
            self.assertLess(len(table.values), 100, "no table was made that far")

    def test_the_floor_lies_above_every_special_heap(self):
        self.assertEqual(proof("return [h - 1, h - 4] if h > 3 else []"), (4, [1, 4]))
        self.assertEqual(proof("return [] if h == 5000 else [h - 1]"), (5001, [1]))
        self.assertEqual(proof("return range(max(h - 3, 0), h)"), (4, [1, 2, 3]))

    def test_nothing_else_is_proved(self):
        for body in [
            "return [h - 1, h // 2]",
            "return [h - 1] if h % 9973 else []",
            "return [h - 1] if isinstance(h, int) else [h - 2]",
            "return [h - 1] if h in {7777} else [h - 2]",
            "return [h - len(str(h))]",
            "return [h + 1]",
            "return [(h - 2, 1)]",
            "return [0]",
            "return range(h)",
        ]:
            self.assertIsNone(proof(body), body)

    def test_a_period_that_is_only_seen_answers_nothing(self):
        rules = "def heap_moves(h): return [h - 1] if h % 10**9 else []"
        problem = hosted(rules, "#n a[]", moves=100_000)
        self.assertRaises(OutOfReach, answer, problem, 1, [10**9 + 1001 * 10**3], by_tables=True)

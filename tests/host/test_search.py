"""Minimax and retrograde analysis on random graphs, beside the definitions written out plainly."""

import random
from functools import cache
from unittest import TestCase

from support import SEEDS, answer, hosted  # isort: skip
from host.errors import Cycle, OutOfReach

SIZE = 9
ON_A_GRAPH = "def moves(v): return graph[v]"
PARTIZAN = """
    def moves(v, *, me): return graphs[me][v]
    def final_value(v): return ends[v]
"""


def acyclic(dice):
    return [[u for u in range(v) if dice.random() < 0.4] for v in range(SIZE)]


def cyclic(dice):
    return [[u for u in range(SIZE) if dice.random() < 0.17] for _ in range(SIZE)]


def forced(graph, when_stuck):
    """For each vertex, 1 if its mover can force a win, -1 if the other player can, and else 0."""
    values = [0] * SIZE
    for _ in range(SIZE):
        values = [max((-values[u] for u in after), default=when_stuck) for after in graph]
    return values


def answers(problem):
    return [answer(problem, v) for v in range(SIZE)]


class Minimax(TestCase):
    def test_normal_and_misere_play(self):
        for seed in SEEDS:
            graph = acyclic(random.Random(seed))
            for play, when_stuck in [("normal", -1), ("misere", 1)]:
                problem = hosted(ON_A_GRAPH, "v", {"graph": graph}, play=play)
                self.assertEqual(answers(problem), forced(graph, when_stuck), (seed, play))

    def test_partizan_play_for_a_final_value(self):
        for seed in SEEDS:
            dice = random.Random(seed)
            graphs, ends = [acyclic(dice), acyclic(dice)], dice.choices(range(-5, 6), k=SIZE)
            for goal, bests in [("max", [max, min]), ("min", [min, max])]:

                @cache
                def value(v, me, graphs=graphs, ends=ends, bests=bests):
                    return bests[me]((value(u, 1 - me) for u in graphs[me][v]), default=ends[v])

                given = {"graphs": graphs, "ends": ends}
                problem = hosted(PARTIZAN, "v", given, words=0, goal=goal)
                self.assertEqual(answers(problem), [str(value(v, 0)) for v in range(SIZE)], seed)

    def test_the_lead_in_scoring_play(self):
        for seed in SEEDS:
            dice = random.Random(seed)
            graph = [[(dice.randint(-3, 9), u) for u in after] for after in acyclic(dice)]
            leads = []
            for after in graph:
                leads.append(max((points - leads[u] for points, u in after), default=0))
            problem = hosted(ON_A_GRAPH, "v", {"graph": graph}, play="scoring", words=0)
            self.assertEqual(answers(problem), list(map(str, leads)), seed)

    def test_the_first_players_total(self):
        rules = "def moves(a): return [(a[0], a[1:]), (a[-1], a[:-1])] if a else []"
        problem = hosted(rules, "#n a[]", play="scoring", words=0, is_total=True)
        self.assertEqual(answer(problem, 4, [4, 5, 1, 3]), "8")

    def test_a_player_may_move_twice(self):
        rules = """
            def moves(n): return [n - 1] if n else []
            def whose_turn(n): return 0 if n in (1, 2, 3) else 1
        """
        self.assertEqual(answer(hosted(rules, "n"), 2), 1)

    def test_play_may_be_longer_than_pythons_stack(self):
        problem = hosted("def moves(n): return [n - 1] if n else []", "n")
        self.assertEqual([answer(problem, n) for n in (20_000, 20_001)], [-1, 1])

    def test_a_quick_win_is_found_past_a_long_line(self):
        problem = hosted("def moves(n): return [n - 1, 0] if n else []", "n", moves=5000)
        self.assertEqual(answer(problem, 10**18), 1)

    def test_the_budget_ends_a_search_and_spoils_no_later_one(self):
        problem = hosted("def moves(n): return [n - x for x in (1, 2) if x <= n]", "n", moves=100)
        self.assertRaises(OutOfReach, answer, problem, 900)
        problem.meter.begin(10**6, 1e9)
        self.assertEqual([answer(problem, n) for n in (899, 900, 901)], [1, -1, 1])

    def test_a_cycle_is_named(self):
        with self.assertRaises(Cycle) as raised:
            answer(hosted(ON_A_GRAPH, "v", {"graph": [[1], [2], [3], [1]]}), 0)
        self.assertEqual(raised.exception.positions, ["1", "2", "3", "1"])


class Retrograde(TestCase):
    def test_endless_play_is_worth_what_the_manifest_says(self):
        draws = 0
        for seed in SEEDS:
            graph = cyclic(random.Random(seed))
            values = forced(graph, -1)
            draws += values.count(0)
            for endless, worth in [("0", 0), ("first", 1), ("second", -1)]:
                problem = hosted(ON_A_GRAPH, "v", {"graph": graph}, words=3, endless=endless)
                self.assertEqual(answers(problem), [it or worth for it in values], (seed, endless))
        self.assertGreater(draws, 100)

    def test_the_best_moves_of_a_won_game_reach_its_end(self):
        for seed in SEEDS:
            graph = cyclic(random.Random(seed))
            problem = hosted(ON_A_GRAPH, "v", {"graph": graph}, words=3, endless="0")
            for v in (v for v, value in enumerate(forced(graph, -1)) if value == 1):
                line = [problem.place({"v": v}, {})]
                while move := problem.best_move(line[-1], 0):
                    self.assertIn(move[1][1], graph[line[-1][1]])
                    self.assertNotIn(move[1], line, seed)
                    line.append(move[1])
                self.assertEqual((graph[line[-1][1]], line[-1][2]), ([], 1), seed)

from fractions import Fraction
from itertools import combinations

points = [list(map(Fraction, input().split())) for _ in range(int(input()))]
triples = combinations(points, 3)
print(sum((b - a) * (z - x) == (c - a) * (y - x) for (a, x), (b, y), (c, z) in triples))

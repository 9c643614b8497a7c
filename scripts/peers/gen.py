"""Prints one small Nim case. Usage: gen.py SEED"""

import random
import sys

random.seed(int(sys.argv[1]))
piles = [random.randint(1, 7) for _ in range(random.randint(2, 3))]
print(len(piles))
print(*piles)

"""The same as faults.cpp."""

import os
import sys
import time


def depth(n):
    return n and depth(n - 1) + 1


n = int(input())
row = n // 1000 if n % 1000 == 60 else 0
while row == 1:
    pass
if row == 2:
    time.sleep(20)
while row in (3, 4):
    print("x" * 99999, file=sys.stdout if row == 3 else sys.stderr)
if row == 5:
    hoard = b"x" * (80 << 20)
if row == 6:
    sys.setrecursionlimit(10**6)
    depth(50000)
assert row != 7
if row == 9:
    print("debugging", file=sys.stderr)
if row == 10:
    print("\0")
if row == 11:
    sys.stdout = open(os.environ["OUTPUT_PATH"], "w")  # noqa: SIM115
if row == 12 and not os.fork():
    os.setsid()
    time.sleep(20)
    os._exit(0)
print("ok")
sys.exit(3 if row == 8 else 0)

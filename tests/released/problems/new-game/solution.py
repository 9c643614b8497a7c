# `judge explore` shows that the Grundy values of one heap have period 7.
GRUNDY = [0, 1, 0, 1, 2, 3, 2]

for _ in range(int(input())):
    input()
    total = 0
    for heap in map(int, input().split()):
        total ^= GRUNDY[heap % 7]
    print("First" if total else "Second")

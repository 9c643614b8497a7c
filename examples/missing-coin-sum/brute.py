input()
sums = {0}
for coin in map(int, input().split()):
    sums |= {total + coin for total in sums}
print(min(total + 1 for total in sums if total + 1 not in sums))

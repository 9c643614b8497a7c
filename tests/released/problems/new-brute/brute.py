"""Slow, and plainly right. It reads the same input as a solution, and may be in any language."""

for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    print(max(sum(a[start:end]) for end in range(n + 1) for start in range(end)))

n, q = map(int, input().split())
t = list(map(int, input().split()))
for _ in range(q):
    kind, a, b, *x = map(int, input().split())
    if kind == 3:
        print(sum(t[a - 1 : b]))
    else:
        t[a - 1 : b] = [x[0] + (value if kind == 1 else 0) for value in t[a - 1 : b]]

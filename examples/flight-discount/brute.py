n, m = map(int, input().split())
flights = [tuple(map(int, input().split())) for _ in range(m)]


def cheapest(halved: int) -> int:
    price = [10**18, 0] + [10**18] * (n - 1)
    for _ in range(n):
        for index, (a, b, c) in enumerate(flights):
            price[b] = min(price[b], price[a] + (c // 2 if index == halved else c))
    return price[n]


print(min(map(cheapest, range(m))))

def valid_input(n: int, a: list[int], b: list[int]) -> bool:
    flights: dict[int, list[int]] = {}
    for start, end in zip(a, b):
        flights.setdefault(start, []).append(end)
    cities = [1]
    for city in cities:
        cities += flights.pop(city, [])
    return n in cities

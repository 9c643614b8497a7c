n, m = map(int, input().split())
rooms: list[set[tuple[int, int]]] = []
for y in range(n):
    for x, square in enumerate(input()):
        if square == ".":
            touched = [room for room in rooms if (y - 1, x) in room or (y, x - 1) in room]
            rooms = [room for room in rooms if room not in touched] + [{(y, x)}.union(*touched)]
print(len(rooms))

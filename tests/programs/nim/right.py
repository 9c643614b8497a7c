while True:
    try:
        n = int(input())
    except EOFError:
        break
    x = 0
    for pile in map(int, input().split()):
        x ^= pile
    print("Win" if x else "Lost")

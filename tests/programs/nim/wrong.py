# The XOR is not reset between cases.
x = 0
while True:
    try:
        n = int(input())
    except EOFError:
        break
    for pile in map(int, input().split()):
        x ^= pile
    print("Win" if x else "Lost")

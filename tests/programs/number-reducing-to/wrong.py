# A power of two is charged a move to reach itself.
for _ in range(int(input())):
    n = int(input())
    moves = n.bit_length()
    print("Amal" if moves % 2 else "Bimal")

for _ in range(int(input())):
    n = int(input())
    moves = 0
    while n % 2 == 0:
        n //= 2
        moves += 1
    moves += n.bit_count() - 1
    print("Amal" if moves % 2 else "Bimal")

for _ in range(int(input())):
    n = int(input())
    moves = 0
    while n > 1:
        exponent = n.bit_length() - 1
        if n <= 2**exponent:
            moves += exponent
            break
        n -= 2**exponent
        moves += 1
    print("Louise" if moves % 2 else "Richard")

for _ in range(int(input())):
    n = int(input())
    moves = (n - 1).bit_length()
    print("Amal" if moves % 2 else "Bimal")

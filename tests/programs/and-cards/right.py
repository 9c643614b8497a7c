for _ in range(int(input())):
    n = int(input())
    runs = bin(n)[2:].split("0")[:-1]
    print("A" if any(len(run) % 2 for run in runs) else "B")

n, k = int(input()), int(input())
print(sum(len(str(number).replace("0", "")) == k for number in range(1, n + 1)))

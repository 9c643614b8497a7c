# The floating-point logarithm rounds up just below a large power of two.
import math

for _ in range(int(input())):
    n = int(input())
    moves = 0
    while n > 1:
        exponent = int(math.log2(n))
        if n <= 2**exponent:
            moves += exponent
            break
        n -= 2**exponent
        moves += 1
    print("Louise" if moves % 2 else "Richard")

# The XOR skips the first number.
for _ in range(int(input())):
    n = int(input())
    nums = list(map(int, input().split()))
    x = 0
    for num in nums[1:]:
        x ^= num
    print("Alice" if x == 0 or n % 2 == 0 else "Bob")

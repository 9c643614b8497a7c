members = [0]
for _ in range(int(input())):
    kind, x = input().split()
    if kind == "+":
        members.append(int(x))
    elif kind == "-":
        members.remove(int(x))
    else:
        print(max(int(x) ^ member for member in members))

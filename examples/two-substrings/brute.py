s = input()
pairs = [(place, s[place : place + 2]) for place in range(len(s))]
ab = [place for place, pair in pairs if pair == "AB"]
ba = [place for place, pair in pairs if pair == "BA"]
print("YES" if any(abs(first - second) > 1 for first in ab for second in ba) else "NO")

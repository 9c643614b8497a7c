# Every move uses up one empty row and one empty column, so the game lasts as long as the scarcer of
# the two. O(nm) a case.


def count_moves(grid: list[list[str]]) -> int:
    rows = sum("1" not in row for row in grid)
    columns = sum("1" not in column for column in zip(*grid))
    return min(rows, columns)


for _ in range(int(input())):
    n, m = map(int, input().split())
    grid = [input().split() for _ in range(n)]
    print("Ashish" if count_moves(grid) % 2 else "Vivek")

# The legal moves, and nothing about who wins.
#
# heap_moves(h) gives what one heap can become; a pair such as (2, 3) splits it.
# Further parameters are filled from the input by name: heap_moves(h, k).
#
# For a game that is not a sum of heaps, write moves() instead. Its parameters
# are the input's fields, and it gives their values after each move:
#
#     def moves(a, b):
#         return [(a - k, b - k) for k in range(1, min(a, b) + 1)]


def heap_moves(h: int) -> list[int]:
    return [h - k for k in (1, 3, 4) if k <= h]

"""The textbook solution of PTA 7-10, with the fault that its argument names, if any."""

import sys
from collections import deque

fault = sys.argv[1]
n, m, power = map(int, input().split())
rows = [input().split() for _ in range(n)]
steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
if fault == "power-1":
    power = 1
if fault == "diagonals":
    steps += [(1, 1), (1, -1), (-1, 1), (-1, -1)]
if fault == "swapped":
    n, m = m, n
size = 1000 if fault == "small-array" else 1001
seen = [[False] * size for _ in range(n + 1)]


def flood(first_row: int, first_col: int) -> None:
    seen[first_row + 1][first_col + 1] = True
    queue = deque([(first_row, first_col)])
    while queue:
        row, col = queue.popleft()
        for down, right in steps:
            for distance in range(1, power + 1):
                r, c = row + down * distance, col + right * distance
                if 0 <= r < n and 0 <= c < m and rows[r][c] == "*" and not seen[r + 1][c + 1]:
                    if fault == "recursion":
                        flood(r, c)
                    else:
                        seen[r + 1][c + 1] = True
                        queue.append((r, c))


count = 0
for i in range(n):
    for j in range(m):
        if rows[i][j] == "*" and not seen[i + 1][j + 1]:
            count += 1
            flood(i, j)
            if fault == "quadratic":
                seen = [line[:] for line in seen]
print(count)

"""The textbook solution of Luogu P1789, with the fault that its argument names, if any."""

import sys

fault = sys.argv[1]
n, m, k = map(int, input().split())
size = min(n, 99) if fault == "small-array" else n
lit = [[False] * size for _ in range(size)]
lowest = -n if fault == "negative-index" else 0
if fault == "needs-glowstone":
    k = max(k, 1)
for i in range(m + k):
    x, y = (int(word) - 1 for word in input().split())
    if fault == "skips-lit" and lit[x][y]:
        continue
    for r in range(max(x - 2, lowest), min(x + 3, n)):
        for c in range(max(y - 2, lowest), min(y + 3, n)):
            if i >= m or (r == x or c == y if fault == "cross" else abs(r - x) + abs(c - y) <= 2):
                lit[r][c] = True
print(sum(line.count(False) for line in lit))

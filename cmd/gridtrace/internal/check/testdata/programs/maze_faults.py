"""The textbook solution of HDU 1072, with the fault that its argument names, if any."""

import sys
from collections import deque

fault = sys.argv[1]
timer = {"timer-5": 5, "timer-7": 7}.get(fault, 6)
seen: set[tuple[int, int, int]] = set()


def escape(rows: list[list[str]]) -> int:
    if fault != "left-over":
        seen.clear()
    queue = deque((r, line.index("2"), timer, 0) for r, line in enumerate(rows) if "2" in line)
    while queue:
        row, col, time, steps = queue.popleft()
        if rows[row][col] == "3" and time > 0:
            return steps
        if rows[row][col] == "4" and (time > 0 or fault == "late-reset"):
            time = timer
        if time == 0 or ((row, col, time) in seen and fault != "endless"):
            continue
        seen.add((row, col, time))
        for r, c in (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1):
            if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] != "0":
                queue.append((r, c, time - 1, steps + 1))
    return -1


for _ in range(int(input())):
    n, m = map(int, input().split())
    print(escape([input().split() for _ in range(n)]))

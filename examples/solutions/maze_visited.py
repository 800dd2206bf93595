"""A wrong solution of HDU 1072: a plain visited flag never lets a walk double back."""

import sys
from collections import deque

WALL, START, EXIT, RESET = "0", "2", "3", "4"
TIMER = 6


def escape(maze: dict[tuple[int, int], str]) -> int:
    start = next(cell for cell, symbol in maze.items() if symbol == START)
    visited = {start}
    queue = deque([(start, TIMER, 0)])
    while queue:
        (row, col), time, steps = queue.popleft()
        if time == 1:
            continue
        for cell in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            symbol = maze.get(cell, WALL)
            if symbol == EXIT:
                return steps + 1
            left = TIMER if symbol == RESET else time - 1
            if symbol != WALL and cell not in visited:
                visited.add(cell)
                queue.append((cell, left, steps + 1))
    return -1


words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    height, width = int(next(words)), int(next(words))
    print(escape({(row, col): next(words) for row in range(height) for col in range(width)}))

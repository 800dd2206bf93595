"""A right solution of PTA 7-10: one flood for each chain, with a stack in place of recursion."""

height, width, power = map(int, input().split())

# The grid is one list. A margin on each side spares the flood any test of bounds.
stride = width + power
bombs = [False] * (power * stride)
for _ in range(height):
    bombs += [symbol == "*" for symbol in input().split()] + [False] * power
bombs += [False] * (power * stride)
rays = [step * distance for step in (1, -1, stride, -stride) for distance in range(1, power + 1)]


def explode(first: int) -> None:
    bombs[first] = False
    stack = [first]
    while stack:
        cell = stack.pop()
        for ray in rays:
            if bombs[cell + ray]:
                bombs[cell + ray] = False
                stack.append(cell + ray)


detonations = 0
for cell in range(len(bombs)):
    if bombs[cell]:
        detonations += 1
        explode(cell)
print(detonations)

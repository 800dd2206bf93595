"""A right solution of Luogu P1789: collect the lit cells, and count the rest."""

side, torches, glowstones = map(int, input().split())
lit: set[tuple[int, int]] = set()
for source in range(torches + glowstones):
    row, col = map(int, input().split())
    for down in range(-2, 3):
        for right in range(-2, 3):
            in_shape = source >= torches or abs(down) + abs(right) <= 2
            if in_shape and 1 <= row + down <= side and 1 <= col + right <= side:
                lit.add((row + down, col + right))
print(side * side - len(lit))

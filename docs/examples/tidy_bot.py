"""A whole bot: it tries every straight drop, and takes the one that leaves the stack lowest and tidiest."""

import json
import sys

NORTH = {
    "I": [(-1, 0), (1, 0), (2, 0)], "O": [(1, 0), (0, 1), (1, 1)], "T": [(-1, 0), (1, 0), (0, 1)],
    "L": [(-1, 0), (1, 0), (1, 1)], "J": [(-1, 0), (1, 0), (-1, 1)],
    "S": [(-1, 0), (0, 1), (1, 1)], "Z": [(1, 0), (0, 1), (-1, 1)],
}  # fmt: skip


def say(**message):
    print(json.dumps(message), flush=True)


def drops(blocks, piece):
    """Each as its cost, its location and the blocks that it leaves."""
    shape = [(0, 0), *NORTH[piece]]
    for orientation in ("north", "east", "south", "west"):
        for x in range(-min(shape)[0], 10 - max(shape)[0]):
            y = max(max((j + 1 for i, j in blocks if i == x + dx), default=0) - dy for dx, dy in shape)
            after = blocks | {(x + dx, y + dy) for dx, dy in shape}
            full = {j for _, j in after if all((i, j) in after for i in range(10))}
            after = {(i, j - sum(row < j for row in full)) for i, j in after if j not in full}
            tops = [max((j + 1 for i, j in after if i == column), default=0) for column in range(10)]
            cost = y + 6 * (sum(tops) - len(after)) + sum(abs(tops[i] - tops[i + 1]) for i in range(9))
            yield cost, {"type": piece, "orientation": orientation, "x": x, "y": y}, after
        shape = [(dy, -dx) for dx, dy in shape]


say(type="info", name="Tidy", version="1", author="The Blockwell developers", features=[])
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "rules":
        say(type="ready")
    elif message["type"] == "start":
        queue = message["queue"]
        blocks = {(x, y) for y, row in enumerate(message["board"]) for x, cell in enumerate(row) if cell}
    elif message["type"] == "new_piece":
        queue.append(message["piece"])
    elif message["type"] == "suggest":
        options = sorted(drops(blocks, queue[0]), key=lambda option: option[0])
        say(type="suggestion", moves=[{"location": place, "spin": "none"} for _, place, _ in options])
    elif message["type"] == "play":
        blocks = next(after for _, place, after in options if place == message["move"]["location"])
        queue.pop(0)

"""What stands in the valleys that are not open, since the stock must pay for them all."""

import json
from collections import Counter
from contextlib import suppress
from pathlib import Path

from blockwell.store.cache import CachedFile
from blockwell.valley.blocks import Block


class ValleyPrices:
    """Remembers each file's price for as long as the file is unchanged, so that it need not be read."""

    def __init__(self, folder: Path) -> None:
        self._file = CachedFile("valley-prices", folder)
        self._loaded: dict[str, dict[str, int]] = json.loads(self._file.load() or b"{}")
        self._used: dict[str, dict[str, int]] = {}

    def get(self, mark: str) -> Counter[Block] | None:
        if not mark or mark not in self._loaded:
            return None
        self._used[mark] = self._loaded[mark]
        return Counter({Block[name]: count for name, count in self._used[mark].items()})

    def put(self, mark: str, price: Counter[Block]) -> None:
        self._used[mark] = {block.name: count for block, count in price.items()}

    def save(self) -> None:
        if self._used and self._used != self._loaded:
            self._file.save(json.dumps(self._used).encode())


def mark_of(path: Path) -> str:
    """Return a text that changes whenever the file does. It is empty if the file cannot be looked at."""
    with suppress(OSError):
        stat = path.stat()
        return f"{path.name} {stat.st_ino} {stat.st_mtime_ns} {stat.st_size}"
    return ""

"""Files in the system's cache folder. Each only saves time, so any trouble with one is passed over."""

import zlib
from contextlib import suppress
from pathlib import Path

from blockwell.errors import InputError
from blockwell.paths import cache_folder
from blockwell.store.files import KIB, read_bytes
from blockwell.store.safe_file import write_atomically

FORMAT = 1
LARGEST = 64 * 1024 * KIB


class CachedFile:
    """Holds some bytes about one player's folder. Those about any other folder count as missing."""

    def __init__(self, name: str, about: Path) -> None:
        self._path = cache_folder() / name
        self._head = f"blockwell cache {FORMAT} {zlib.crc32(bytes(about.absolute())):08x}\n".encode()

    def load(self) -> bytes | None:
        with suppress(InputError, zlib.error):
            raw = read_bytes(self._path, LARGEST)
            if raw.startswith(self._head):
                unpacker = zlib.decompressobj()
                data = unpacker.decompress(raw[len(self._head) :], LARGEST)
                return data if unpacker.eof else None
        return None

    def save(self, data: bytes) -> None:
        with suppress(InputError):
            write_atomically(self._path, self._head + zlib.compress(data, 1))

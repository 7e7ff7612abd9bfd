"""A bad network on the loopback address."""

import asyncio
import random
import time
from contextlib import suppress
from threading import Thread


class Proxy:
    """Passes connections on to a port, half of `round_trip` late each way, with jitter."""

    def __init__(self, to_port, round_trip=0.2, jitter=0.04):
        self._to_port, self._delay, self._jitter = to_port, round_trip / 2, jitter
        self._dice = random.Random(to_port)
        self._stalled_until = self._cut_until = 0
        self._writers = []
        self._loop = asyncio.new_event_loop()
        self._server = self._loop.run_until_complete(asyncio.start_server(self._attend, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def stall(self, seconds):
        self._stalled_until = time.monotonic() + seconds

    def cut(self, seconds):
        self._cut_until = time.monotonic() + seconds
        self._loop.call_soon_threadsafe(self._drop_all)

    def close(self):
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result(10)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _stop(self):
        self._server.close()
        self._drop_all()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    def _drop_all(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _attend(self, reader, writer):
        with suppress(OSError):
            if time.monotonic() >= self._cut_until:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._to_port)
                self._writers += [writer, far_writer]
                await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        writer.close()

    async def _carry(self, reader, writer):
        parcels = asyncio.Queue()
        delivering = asyncio.create_task(self._deliver(parcels, writer))
        with suppress(OSError):
            while data := await reader.read(65536):
                parcels.put_nowait(
                    (time.monotonic() + self._delay + self._dice.uniform(0, self._jitter), data)
                )
        parcels.put_nowait(None)
        await delivering

    async def _deliver(self, parcels, writer):
        while parcel := await parcels.get():
            await asyncio.sleep(max(parcel[0], self._stalled_until) - time.monotonic())
            if not writer.is_closing():
                writer.write(parcel[1])
        writer.close()

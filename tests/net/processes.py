"""Real servers, bots and proxies on the loopback address, which all end with their test."""

import json
import subprocess
import sys
import time

from blockwell.formats import messages
from blockwell.net.address import parse_address
from blockwell.net.client import Client
from tests.net.proxy import Proxy


class Processes:
    def __init__(self):
        self._running, self._proxies, self._clients = [], [], []

    def start(self, *arguments, command=(sys.executable, "-m", "blockwell"), **more):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.PIPE}
        self._running.append(subprocess.Popen([*command, *map(str, arguments)], text=True, **pipes, **more))
        return self._running[-1]

    def serve(self, *arguments, **more):
        server = self.start("serve", "--port", 0, *arguments, **more)
        server.address = json.loads(server.stdout.readline())["listening"]
        server.port = parse_address(server.address).port
        return server

    def proxy(self, server):
        self._proxies.append(Proxy(server.port))
        self._proxies[-1].address = f"ws://127.0.0.1:{self._proxies[-1].port}"
        return self._proxies[-1]

    def client(self, address, **hello):
        """Join from this process. The client lives only while `until` runs."""
        client = Client(parse_address(address), messages.Hello(messages.VERSION, **hello), time.monotonic())
        self._clients.append(client)
        self.until(lambda: client.room or client.ending)
        return client

    def until(self, is_so, seconds=60):
        end = time.monotonic() + seconds
        while not is_so():
            assert time.monotonic() < end, "it never happened"
            time.sleep(0.01)
            for client in self._clients:
                client.poll(time.monotonic())

    def wait(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def close(self):
        for client in self._clients:
            client.leave()
        for process in self._running:
            with process:
                process.kill()
        for proxy in self._proxies:
            proxy.close()

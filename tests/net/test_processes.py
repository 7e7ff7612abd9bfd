"""`serve` and `join` as real processes."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from blockwell.formats import messages
from blockwell.host.codes import described
from blockwell.store.replays import load_replay
from tests.net.simulated import own_mode
from tests.net.test_agreement import quick_fight

MANUAL = Path(__file__).parents[2] / "docs" / "online.md"


def room_with(processes, server, game):
    host = processes.client(server.address, watches=True)
    host.say(messages.Choose(described(game)))
    return host


def bots(processes, host, *addresses):
    """Seat a bot through each address, in order, and return once their round has begun."""
    started = []
    for address in addresses:
        started.append(
            processes.start("join", address, "--strength", "master", "--name", f"../{len(started)}")
        )
        processes.until(lambda: len(host.room.members) > len(started))
    processes.until(lambda: host.round)
    return started


def seats_printed_by(process):
    return json.loads(process.stdout.readline())["seats"]


def refusal_of(process):
    out, errors = process.communicate(timeout=30)
    assert (process.returncode, out, errors.count("\n")) == (2, "", 1)
    return errors


def test_two_bots_play_through_a_slow_network_and_all_print_the_same_result(processes, tmp_path):
    server = processes.serve("--replays", tmp_path / "kept")
    host, proxy = room_with(processes, server, quick_fight(1)), processes.proxy(server)
    players = bots(processes, host, proxy.address, server.address)
    processes.wait(3)
    proxy.stall(1)
    processes.wait(1.5)
    proxy.cut(1)
    processes.until(lambda: host.round.result)
    truth = seats_printed_by(server)
    assert [seats_printed_by(each) for each in players] == [truth, truth]
    assert [each.wait(10) for each in players] == [0, 0]
    assert sorted((seat["place"], seat["cause"]) for seat in truth) == [(1, None), (2, "full")]
    [kept] = (tmp_path / "kept").iterdir()
    assert [seat.name for seat in load_replay(kept).summary.seats] == ["../0", "../1"]


@pytest.mark.slow
def test_a_cut_of_20_seconds_is_survived_and_a_killed_player_is_dropped(processes):
    server = processes.serve()
    host, proxy = (
        room_with(processes, server, own_mode('rank = "time"\ngoal = { lines = 24 }')),
        processes.proxy(server),
    )
    cut_off, killed = bots(processes, host, proxy.address, server.address)
    processes.wait(4)
    killed.kill()
    proxy.cut(20)
    processes.until(lambda: host.round.result)
    assert [(seat["place"], seat["cause"]) for seat in seats_printed_by(cut_off)] == [
        (1, None),
        (2, "dropped"),
    ]


@pytest.mark.parametrize(
    "how", [signal.SIGTERM, signal.SIGINT, pytest.param(signal.SIGKILL, marks=pytest.mark.slow)]
)
def test_each_player_is_told_when_the_server_goes(processes, how):
    server = processes.serve()
    host = room_with(processes, server, quick_fight(1))
    bot = processes.start("join", server.address, "--strength", "novice")
    processes.until(lambda: len(host.room.members) == 2)
    server.send_signal(how)
    processes.until(lambda: host.ending)
    words = "The connection to the server was lost" if how == signal.SIGKILL else "The server has closed"
    assert host.ending == words
    assert words in refusal_of(bot)
    assert (server.wait(10), server.stderr.read()) == (-9 if how == signal.SIGKILL else 0, "")


def test_each_refusal_is_one_sentence_with_status_2(processes):
    server = processes.serve()
    processes.client(f"{server.address}/locked", password="word")
    host = processes.client(f"{server.address}/full")
    for _ in range(7):
        host.say(messages.AddBot("novice"))
    processes.until(lambda: len(host.room.members) == 8)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        refused = {
            "needs a password": processes.start("join", f"{server.address}/locked"),
            "is full": processes.start("join", f"{server.address}/full", "--strength", "keen"),
            "no server is running there": processes.start(
                "join", f"ws://127.0.0.1:{unheard.getsockname()[1]}/a"
            ),
            "cannot be listened on": processes.start("serve", "--port", server.port),
        }
        processes.until(lambda: all(each.poll() is not None for each in refused.values()))
    for words, process in refused.items():
        assert words in refusal_of(process)


def test_a_huge_message_or_a_stranger_ends_only_that_connection(processes):
    server = processes.serve()
    host = processes.client(server.address)
    with socket.create_connection(("127.0.0.1", server.port)) as stranger:
        stranger.sendall(b"\x16\x03\x01 not a handshake\r\n\r\n")
    with connect(server.address, proxy=None) as cheat, pytest.raises(ConnectionClosed) as closed:
        cheat.send('{"type":"hello","version":1}')
        cheat.send("x" * (messages.LONGEST_MESSAGE + 1))
        while True:
            cheat.recv(10)
    assert closed.value.rcvd.code == 1009
    host.say(messages.Say("still here"))
    processes.until(lambda: host.chat and len(host.room.members) == 1)
    server.terminate()
    assert server.communicate(timeout=10) == ("", "")


def test_the_server_never_loads_panda3d(processes):
    server = processes.serve(command=(sys.executable, "-X", "importtime", "-m", "blockwell"))
    server.terminate()
    loaded = server.communicate(timeout=10)[1]
    assert "websockets" in loaded and "panda3d" not in loaded


FINDING = """
import subprocess, time
from blockwell.formats import messages
from blockwell.net.client import Client
from blockwell.net.discovery import Search
from blockwell.net.hosting import OwnServer

for words in ("link set lo up", "link add one type veth peer name two", "addr add 192.168.7.2/24 dev one",
              "link set one up", "link set two up"):
    subprocess.run(["ip", *words.split()], check=True)
for is_open in (True, False):
    server, search, found = OwnServer(is_open), Search(), []
    while not server.own_address():
        time.sleep(0.05)
    host = Client(server.own_address(), messages.Hello(messages.VERSION, "Ana"), time.monotonic())
    for _ in range(200 if is_open else 20):
        host.poll(time.monotonic())
        search.ask()
        time.sleep(0.05)
        if found := search.listen(time.monotonic()):
            break
    print(server.address_to_send(), [(str(each.address), each.host) for each in found])
    host.leave()
    server.close()
"""


def test_a_game_is_found_on_its_network_only_if_it_was_opened_to_it(cannot_run):
    if not (shutil.which("ip") and shutil.which("unshare")) or subprocess.call(["unshare", "-rn", "true"]):
        cannot_run("this needs ip, and a network namespace of its own")
    printed = subprocess.check_output(
        ["unshare", "-rn", sys.executable, "-c", FINDING], text=True, timeout=60
    )
    address = "ws://192.168.7.2:7420/room"
    assert printed.splitlines() == [f"{address} [('{address}', 'Ana')]", "ws://127.0.0.1:7420/room []"]


@pytest.mark.slow
def test_the_manuals_nginx_configuration_gives_wss(processes, cannot_run, tmp_path, monkeypatch):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        cannot_run("this needs nginx and openssl")
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", tmp_path / "privkey.pem", "-out", tmp_path / "fullchain.pem"]
    subprocess.run(["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", *names, *files], check=True)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        "/etc/letsencrypt/live/example.org", str(tmp_path)
    )
    for usual in (7420, 7422):
        site = site.replace(f":{usual};", f":{processes.serve().port};")
    folders = "".join(
        f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    head = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
    (tmp_path / "nginx.conf").write_text(f"{head} http {{ access_log off; {folders} {site} }}")
    processes.start("-e", "stderr", "-c", tmp_path / "nginx.conf", command=[nginx])
    processes.until((tmp_path / "pid").exists, 10)
    assert "certificate is not trusted" in processes.client(f"wss://127.0.0.1:{port}/a").ending
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    for room in "abcd":
        assert [len(processes.client(f"wss://127.0.0.1:{port}/{room}").room.members) for _ in "123"] == [
            1,
            2,
            3,
        ]

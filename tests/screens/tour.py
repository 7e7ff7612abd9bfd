"""A walk through every screen, which works in any language."""

from collections import Counter
from itertools import product

from msgspec import structs

from blockwell.formats import messages
from blockwell.i18n import _, pgettext
from blockwell.net.client import Client
from blockwell.play.options import MatchOptions
from blockwell.play.setup import BuiltInBot, Seat
from blockwell.valley.blocks import Block
from blockwell.valley.world import ValleyId
from tests.helpers import setup_of, shipped
from tests.net.simulated import Net, Route
from tests.screens.game.test_flow import QUAD


def tour(player):
    """Yield a name at each screen that is worth a look. The player begins on the title, with no files."""
    for part in (_front, _settings, _games, _matches, _journey, _valley, _online):
        player.routes.title()
        for name in part(player.frame()):
            player.frame()
            yield name


def _open(player, says):
    player.top.refresh()
    player.top.chosen = [row.says for row in player.top.rows].index(says)
    return player.top.act("choose") or player.frame()


def _look(player, name, *path):
    """Open some rows, one from another, show the help of each row there, and come back."""
    depth = len(player.app.screens)
    for says in path:
        _open(player, says)
    yield name
    for number in [number for number, row in enumerate(player.top.rows) if row.help or row.step]:
        player.top.chosen = number
        player.top.refresh()
        player.frame()
    while len(player.app.screens) > depth:
        player.app.pop()
    player.frame()


def _front(player):
    yield "title"
    _open(player, _("Play"))
    for number in range(len(player.top.picker.groups)):
        yield f"picker {number}"
        for _card in range(len(player.top.rows) // 2):
            player.tap("arrow_left", "arrow_left").frame()
        player.tap("arrow_down")
    player.top.picker.pick("endless")
    player.tap("tab").frame()
    yield from _look(player, "options")
    yield from _look(player, "advanced", _("Advanced"))
    player.routes.title()
    _open(player, _("How to play"))
    for number in range(8):
        yield f"help {number}"
        player.tap("arrow_right")
    player.tap("escape").frame()
    yield from _look(player, "credits", _("Credits"))
    yield from _look(player, "versus", _("Versus"))
    yield from _look(player, "garbage", _("Versus"), _("Garbage"))
    yield from _look(player, "a player", _("Versus"), _("Players"), _("You"))
    player.routes.editor()
    yield from _look(player.wait(3), "editor")


def _settings(player):
    yield from _look(player, "settings", _("Settings"))
    groups = {
        "handling": _("Handling"),
        "keys": _("Keys"),
        "pit keys": _("Pit keys"),
        "gamepad": _("Gamepad"),
    }
    groups |= {"video": _("Video"), "colours": _("Colours"), "audio": _("Audio")}
    for name, says in (groups | {"access": pgettext("accessibility", "Accessibility")}).items():
        yield from _look(player, name, _("Settings"), says)


def _play(player, setup):
    player.routes.play(setup)
    player.frame().top.play.count_in(0)
    return player.frame()


def _games(player):
    player.routes.play(setup_of("sprint", stack=["#########."] * 4, piece="I"))
    player.wait(40)
    yield "countdown"
    player.top.play.count_in(0)
    player.frame().tap(*QUAD).wait(14)
    yield "quad"
    player.tap("space", "space", "escape")
    yield "pause"
    player.tap("q")
    yield "finish"
    player.tap("y").wait(5)
    yield "result"
    player.tap("d")
    yield "details"
    player.tap("escape").frame().tap("v").frame()
    while not player.top.review.is_done:
        player.frame()
    yield "review"
    _open(player.tap("escape").frame(), _("Watch it"))
    yield "replay"
    player.tap("tab")
    yield "replay menu"
    player.profile.replays.wait()
    player.routes.title()
    yield from _look(player, "records", _("Records"))
    _open(player, _("Replays"))
    yield "replays"
    yield from _look(player.tap("enter").frame(), "a replay")
    _play(player, setup_of("practice")).tap("space")
    yield "practice"
    player.tap("b")
    yield "paint"
    yield from _look(player.tap("escape").frame().tap("escape").frame(), "practice pause")
    _play(player, shipped("tki")).tap("h").wait(10)
    yield "drill"
    _play(player, setup_of("marathon", "pit"))
    yield "pit"
    player.tap("escape")
    yield "pit pause"


def _matches(player):
    player.app.change("video", "figures", True)
    for count in (2, 8):
        seats = [Seat(), *[Seat("Grandmaster", BuiltInBot("novice"), aim="random")] * (count - 1)]
        _play(
            player, structs.replace(setup_of("versus").with_seats(seats), options=MatchOptions(first_to=2))
        ).wait(10)
        yield f"match of {count}"
        player.top.give_up()
        player.wait(5)
        yield f"result of {count}"
    player.app.change("video", "figures", False)


def _journey(player):
    player.valleys.earn(Counter({Block.GREY: 295 - player.profile.journey.blocks}))
    _open(player, _("Journey"))
    yield "journey"
    _read_every_challenge(player)
    player.frame().tap("enter").frame().tap("h").frame()
    yield "challenge"
    player.tap("space").wait(120)
    yield "unveiling"
    player.tap("enter").frame().tap("enter").wait(60)
    yield "challenge result"


def _read_every_challenge(player):
    """Draw the panel alone, since the flight to each landmark would take seconds."""
    screen, journey = player.top, player.profile.journey
    for stage, is_open in product(reversed(range(12)), (False, True)):
        journey.is_open = lambda _name, is_open=is_open: is_open
        for screen.chosen, screen._shows_the_hint in product(range(6) if is_open else [0], (True, False)):
            screen.stage = stage
            sheet = player.app.sheet()
            screen.paint(sheet, screen.page())
            screen.slot.show(sheet)
    del journey.is_open
    screen.chosen = 0


def _valley(player):
    player.routes.valley(ValleyId(7))
    for name, keys in (
        ("valley", "5"),
        ("valley tool", "t"),
        ("valley help", ["f1"]),
        ("valley view", ["escape", "v"]),
    ):
        player.frame().tap(*keys)
        yield name
    for name, keys in (("walk", "vg"), ("photo", "o"), ("valley menu", ["o", "g", "tab"])):
        for key in keys:
            player.frame().tap(key)
        yield name


def _online(player):
    net = Net()
    net.step(round(player.time * 60))

    def wait(frames):
        for _frame in range(frames // 3):
            net.step(3 - round(net.now * 60) % 3)
            player.frame(net.now - player.time)

    yield from _look(player, "online", _("Online"))
    yield from _look(player, "hosting", _("Online"), _("Host a game"))
    yield from _look(player, "address", _("Online"), _("Join by address"))
    first = net.join(room="other")
    client = Client(
        first.address._replace(room="room"),
        messages.Hello(messages.VERSION, "Zo\u00eb"),
        net.now,
        Route(net, 0.02, 0).dial,
    )
    net.clients.append(client)
    net.pilots[client] = None
    net.until(lambda: client.room)
    net.clients.remove(client)
    player.routes.enter_a_room(client)
    others = [net.join(name) for name in ("\u3055\u304f\u3089", "\u041c\u0438\u0448\u0430", "\ubbfc\uc900")]
    for other, words in zip(
        others,
        ("\u3088\u308d\u3057\u304f\uff01", "\u0423\u0434\u0430\u0447\u0438!", "\u5927\u5bb6\u597d"),
        strict=True,
    ):
        other.say(messages.Say(words))
        other.say(messages.Ready())
    wait(30)
    yield from _look(player, "room")
    yield from _look(player, "room players", _("Players"))
    yield from _look(player, "room game", _("The game"))
    _open(player, _("I am ready"))
    wait(200)
    player.tap("escape")
    yield "round menu"
    _open(player, _("Give up")).tap("y")
    wait(30)
    yield "watching"
    others[0].leave()
    others[1].leave()
    wait(90)
    yield "round result"
    net.hub.close()
    wait(12)
    player.routes.room()
    yield "disconnected"

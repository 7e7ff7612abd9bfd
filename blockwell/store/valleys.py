"""A player's valleys and stock, which save by themselves."""

from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from blockwell.errors import InputError
from blockwell.formats.valleys import MOST_COPIES, decode_home, encode_home
from blockwell.i18n import _
from blockwell.store.messages import Messages, Trouble
from blockwell.store.safe_file import SafeFile
from blockwell.store.stamps import StampStore
from blockwell.store.stock import SharedStock
from blockwell.store.valley_file import SharedValley, names_in, path_of
from blockwell.store.valley_prices import ValleyPrices, mark_of
from blockwell.store.village import landmark, village_land
from blockwell.store.worker import SAVE_EVERY, Worker
from blockwell.valley.blocks import Block
from blockwell.valley.stock import Stock, difference
from blockwell.valley.world import VILLAGE, Valley, ValleyId
from blockwell.village.sites import SITES
from blockwell.village.village import Village

FIRST_VALLEY = ValleyId(7)


class ValleyStore:
    """Loads a player's valleys and stock, saves them as they change, and follows other windows' changes.

    `Profile` owns it, and calls `save_if_due` as the window runs. Every saved valley is loaded, because the
    stock is what was earned less what stands in all of them. The background thread works on copies, and
    what it finds is taken in on the caller's thread. A failed save is reported and tried again.
    """

    def __init__(self, folder: Path, messages: Messages | None = None) -> None:
        self._folder = folder / "valleys"
        self.messages = Messages() if messages is None else messages
        warn = self.messages.warn
        self.stamps = StampStore(folder / "stamps", warn)
        self._stock_file = SharedStock(folder, warn)
        self.stock = Stock(+self._stock_file.sync(), Counter())
        self._home_file = SafeFile(self._folder / "home.json", encode_home, decode_home, warn)
        self._home_trouble = Trouble(warn)
        self._visits = self._saved_visits = 0
        self._valleys: dict[ValleyId, SharedValley] = {}
        self._closed: dict[ValleyId, tuple[str, Counter[Block]]] = {}
        """For each valley that has a file but is not in memory, the file's mark and what the stock paid."""
        self._prices = ValleyPrices(self._folder)
        for name in names_in(self._folder):
            self._pay_for(name)
        self._prices.save()
        self.village = Village(self.look_at(VILLAGE), village_land(), [landmark(site.key) for site in SITES])
        # The first release wrote no home file for a player who kept to their first valley.
        self._home = FIRST_VALLEY if FIRST_VALLEY in {*self._valleys, *self._closed} else VILLAGE
        with self._home_trouble.reported():
            self._home = self._home_file.load() or self._home
        self._worker = Worker("valleys")
        self._findings: deque[Callable[[], object]] = deque()
        """What the background thread has left for the caller's thread to do."""
        self._next_save = 0.0

    @property
    def home(self) -> Valley:
        """The valley behind the title and the game."""
        return self._open(self._home).valley

    @property
    def has_unsaved(self) -> bool:
        return (
            self._stock_file.has_unsaved
            or self._visits != self._saved_visits
            or any(each.has_unsaved for each in self._valleys.values())
        )

    def names(self) -> list[ValleyId]:
        return sorted(
            {*self._valleys, *self._closed, self._home}, key=lambda name: (not name.village, name.plain, name)
        )

    def look_at(self, name: ValleyId) -> Valley:
        """Return a valley, without making it home or giving it a file."""
        return self._open(name).valley

    def for_export(self, name: ValleyId) -> Valley:
        return self.village.at_rest() if name.village else self.look_at(name)

    def could_read(self, name: ValleyId) -> bool:
        return self._open(name).was_read

    def adopt(self, sent: Valley) -> ValleyId:
        """Keep a valley that came in a file, as a free one of its own. The same one is kept only once."""
        taken = {*self._valleys, *names_in(self._folder)}
        for copy in range(1, MOST_COPIES + 1):
            name = sent.name._replace(copy=copy)
            valley = self._open(name).valley
            if name not in taken:
                valley.become(sent)
                valley.set_sign(sent.sign._replace(free=True))
                self._valleys[name].save_even_if_unedited()
            if valley.sign == sent.sign._replace(free=True) and np.array_equal(valley.blocks, sent.blocks):
                return name
        raise InputError(_("There is no room for another valley of this seed"))

    def visit(self, name: ValleyId) -> Valley:
        """Return the valley as it was left, or a new one. If it has a well in it, it becomes home."""
        if name not in self._valleys and name not in self._closed:
            self._open(name).save_even_if_unedited()  # The menu lists only those that have a file.
        if not name.plain:
            self._home = name
            self._visits += 1
        return self._open(name).valley

    def earn(self, blocks: Counter[Block]) -> None:
        self.earn_unsaved(blocks)()

    def earn_unsaved(self, blocks: Counter[Block]) -> Callable[[], None]:
        """Add blocks to the stock, but save them only once the returned function is called, on any thread."""
        self.stock.earned += blocks
        return partial(self._stock_file.incoming.append, blocks)

    def save_if_due(self, now: float) -> None:
        """Start a save in the background if one is due. Earnings do not wait for their turn."""
        if not self._worker.is_busy():
            self._take_in()
            if now >= self._next_save or self._stock_file.incoming:
                self._next_save = now + SAVE_EVERY
                self._start_saving()

    def finish_saving(self) -> None:
        try:
            self._worker.wait()
        finally:  # A bug in an earlier save must not cost this one.
            self._take_in()
            self._start_saving()
            self._worker.wait()
            self._take_in()

    def close(self) -> None:
        self.finish_saving()
        self._worker.close()

    def _start_saving(self) -> None:
        for valley in self._valleys.values():
            valley.prepare()
        self._worker.submit(partial(self._sync, dict(self._valleys), self._home, self._visits))

    def _sync(self, valleys: dict[ValleyId, SharedValley], home: ValleyId, visits: int) -> None:
        self._findings.append(partial(self._add_others_earnings, self._stock_file.sync()))
        for valley in valleys.values():
            valley.sync()
            self._findings.append(partial(valley.take_in, self.stock))
        for name in names_in(self._folder) - valleys.keys():
            self._findings.append(partial(self._pay_for, name))
        if visits != self._saved_visits:
            with self._home_trouble.reported():
                if home != self._home_file.load():
                    self._home_file.update(lambda before: home)
                self._saved_visits = visits

    def _take_in(self) -> None:
        while self._findings:
            self._findings.popleft()()

    def _add_others_earnings(self, change: Counter[Block]) -> None:
        self.stock.earned += change

    def _pay_for(self, name: ValleyId) -> None:
        """Bring what the stock has paid for a valley's file up to date, without keeping the valley."""
        mark = mark_of(path_of(self._folder, name))
        if name in self._valleys or (name in self._closed and self._closed[name][0] == mark):
            return
        if name not in self._closed and (price := self._prices.get(mark)) is not None:
            self.stock.pay(price)
        elif (shared := self._open(name)).was_read and mark:
            del self._valleys[name]
            price = shared.valley.price()
            self._prices.put(mark, price)
        else:
            return  # One that is in trouble stays open, so that it is tried again.
        self._closed[name] = mark, price

    def _open(self, name: ValleyId) -> SharedValley:
        if name not in self._valleys:
            _mark, paid = self._closed.pop(name, ("", Counter()))
            self._valleys[name] = shared = SharedValley(self._folder, name, self.messages.warn)
            self.stock.pay(difference(paid, shared.valley.price()))
        return self._valleys[name]

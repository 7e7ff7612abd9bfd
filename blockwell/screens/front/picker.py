"""The screen on which a game for one player is picked and started."""

from datetime import date

from blockwell.app.app import App
from blockwell.errors import InputError
from blockwell.i18n import _, pgettext
from blockwell.play.history import Day
from blockwell.play.setup import MatchSetup
from blockwell.screens.common.history_words import latest_wins, next_star, streak_words
from blockwell.screens.common.menu import Menu
from blockwell.screens.common.routes import Routes
from blockwell.screens.common.sketches import sketch_of
from blockwell.screens.front.game_picker import MAKE_YOUR_OWN, Entry, GamePicker
from blockwell.screens.front.options import OptionsScreen
from blockwell.ui.game.count_words import goal_words, mark_words
from blockwell.ui.kit.key_help import Hint
from blockwell.ui.kit.sheet import Sheet
from blockwell.ui.kit.widgets import MenuPage, Row, corner_hints
from blockwell.ui.picker.layout import Card, Sign, cards_that_fit, draw_picker

MOST_MARKS = 3


class PickerScreen(Menu):
    """Shows a signpost of groups and a card for each of the group's modes. Its rows are those modes."""

    keymap = "picker"

    def __init__(self, app: App, routes: Routes, in_pit: bool = False) -> None:
        super().__init__(app)
        self._routes = routes
        self.picker = GamePicker(app, in_pit)
        self._cards: dict[int, Card] = {}
        """The cards of the picked group that have been shown, by their number."""

    def lay_out(self) -> None:
        """Read the folders too, since this is called whenever the player comes here or comes back."""
        self._read_again()
        super().lay_out()

    def page(self) -> MenuPage:
        self.chosen = self.picker.number
        return MenuPage(_("Play"), [Row(entry.title, self.start) for entry in self.picker.group.entries])

    def hints(self) -> list[Hint]:
        def hint(does: str, *actions: str) -> Hint:
            return self.app.hint(self.keymap, does, *actions, keys=1)

        entry, options = self.picker.entry, _("Options")
        if entry.file and entry.file.table.rules is None:
            options = _("Options ({rules})").format(rules=self.picker.rules.listed.name[:24])
        return [
            hint(_("Group"), "up", "down"),
            hint(_("Mode"), "less", "more"),
            hint(options, "options"),
            hint(pgettext("menu", "Back"), "back"),
        ]

    def act(self, action: str) -> None:
        picker = self.picker
        if action in ("up", "down"):
            self._go_to_group(picker.group_number + (1 if action == "down" else -1))
        elif action in ("less", "more"):
            picker.step_mode(1 if action == "more" else -1)
            self.app.sounds.play("menu")
        elif action == "options":
            self.app.sounds.play("choose")
            self.app.push(OptionsScreen(self.app, self._routes, picker, self.start))
        else:
            super().act(action)
        self.refresh()

    def point(self) -> None:
        """Pointing picks nothing here, since the cards would slide away from under the pointer."""

    def click(self, button: str, down: bool) -> None:
        action, place = self._under_pointer()
        if button in ("wheel_up", "wheel_down") and action != "group":
            if down:
                self.act("less" if button == "wheel_up" else "more")
        elif button == "mouse1" and down and action == "group":
            self._go_to_group(int(place))
            self.refresh()
        elif button == "mouse1" and down and action == "card":
            if int(place) == self.picker.number:
                self.act("choose")
            else:
                self.picker.number = int(place)
                self.app.sounds.play("menu")
                self.refresh()
        else:
            super().click(button, down)

    def start(self, lesson: bool = False) -> None:
        """Start the game. The pit's lesson comes first if it was asked for, or if the pit is new to them."""
        if self.picker.entry == MAKE_YOUR_OWN:
            self._routes.editor()
            return
        # The mode's file, or the ruleset's, may have been edited since it was picked.
        self._read_again()
        self.app.show_errors_of(lambda: self._play(self.picker.setup_of(self.picker.entry), lesson))

    def paint(self, sheet: Sheet, page: MenuPage) -> None:
        app, picker, size = self.app, self.picker, self.app.stage.page
        count = len(picker.group.entries)
        shown = min(cards_that_fit(size), count)
        first = self._first_shown = min(
            max(self._first_shown, picker.number - shown + 1), picker.number, count - shown
        )
        for number in range(first, first + shown):
            if number not in self._cards:
                self._cards[number] = self._card(picker.group.entries[number])
        cards = [self._cards[number] for number in range(first, first + shown)]
        pieces = app.config.theme.pieces
        signs = [
            Sign(
                _(group.title),
                pieces[group.piece].colour,
                sum(each != MAKE_YOUR_OWN for each in group.entries),
            )
            for group in picker.groups
        ]
        says = pgettext("menu", "Start")
        if picker.entry == MAKE_YOUR_OWN:
            says = _("Make one")
        elif self._cards[picker.number].error:
            says = _("Try again")
        button = Row(says, caps=app.hint(self.keymap, "", "choose", keys=1).caps)
        draw_picker(
            sheet, size, page.title, signs, picker.group_number, cards, first, picker.number, count, button
        )
        corner_hints(sheet, size, self.hints())

    def draw(self, covered: bool) -> None:
        if self.slot.node.is_hidden() and not covered:
            self._read_again()
        super().draw(covered)

    def _read_again(self) -> None:
        self.picker.look_in_the_folders()
        self._cards = {}

    def _go_to_group(self, number: int) -> None:
        self.picker.step_group(number - self.picker.group_number)
        self._cards = {}
        self.app.sounds.play("menu")

    def _play(self, setup: MatchSetup, lesson: bool) -> None:
        self.picker.remember()
        if lesson or (setup.ruleset.size.is_pit and not self.app.settings.game.pit_taught):
            self._routes.lesson(setup)
        else:
            self._routes.play(setup)

    def _card(self, entry: Entry) -> Card:
        if entry == MAKE_YOUR_OWN:
            return Card(entry.title, _("Paint a puzzle, or turn a shared diagram (a fumen) into a drill."))
        try:
            setup = self.picker.setup_of(entry)
        except InputError as error:
            return Card(entry.title, _("This cannot be played yet."), error=error.sentence)
        mode = setup.mode
        card = Card(
            entry.title, mode.shown(mode.about) or goal_words(mode.goals), sketch_of(setup, self.app.assets)
        )
        if setup.is_practice:
            return card
        history, best = self.app.profile.history_of(setup), self.picker.best(setup)
        star, marks = next_star(mode, history.stars)
        notes = (
            [star, *(mark_words(mark, setup.ruleset.size.is_pit) for mark in marks[:MOST_MARKS])]
            if star
            else []
        )
        card = card._replace(
            stars=history.stars, most_stars=mode.stars.most if mode.goals else 0, notes=notes
        )
        if mode.is_daily and history.tries:
            today = (
                _("Done for today.")
                if history.days.get(date.today(), Day()).wins
                else _("Not yet won today.")
            )
            return card._replace(
                result_label=_("Streak"), result=streak_words(history), notes=[today, *notes]
            )
        if best and mode.dealing:
            card = card._replace(notes=[_("Won lately: {count}").format(count=latest_wins(history)), *notes])
        if best:
            return card._replace(result_label=_("Best"), result=best)
        if history.tries:
            return card._replace(result_label=_("Won"), result=latest_wins(history))
        if mode.goals or mode.ranking != "none":
            return card._replace(badge=_("New"), result=_("Set a time") if mode.is_race else _("Try it"))
        return card

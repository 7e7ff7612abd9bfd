"""The page that lists the valley's keys."""

from blockwell.i18n import _, pgettext
from blockwell.screens.common.menu import Menu
from blockwell.ui.kit import panels
from blockwell.ui.kit.key_help import Cap, Hint
from blockwell.ui.kit.widgets import MenuPage, Row


class KeysMenu(Menu):
    """Lists what the bar does not show: the camera, and the keys that have no button."""

    def page(self) -> MenuPage:
        def keys(does: str, *actions: str, mouse: str = "") -> Hint:
            caps = self.app.hint("valley", does, *actions, keys=1).caps
            return Hint([Cap(mouse, mouse), *caps] if mouse else caps, does)

        orbit, pan = pgettext("camera", "Orbit"), pgettext("camera", "Pan")
        if self.app.keyboard.is_pad:
            hints = [
                keys(_("Aim and pan"), mouse=_("Left stick")),
                keys(orbit, mouse=_("Right stick")),
                keys(_("Zoom"), "zoom_out", "zoom_in"),
                keys(_("Use the tool, or hold to draw"), "use"),
                keys(_("Tool"), "last_tool", "next_tool"),
                keys(_("Pick a block"), "pick"),
                keys(_("See it from the well"), "well_view"),
            ]
        else:
            hints = [
                keys(orbit, "orbit_left", "orbit_right", mouse=_("Right drag")),
                keys(pan, "pan_ahead", "pan_left", "pan_back", "pan_right", mouse=_("Shift+drag")),
                keys(_("Zoom"), "zoom_out", "zoom_in", mouse=pgettext("mouse", "Wheel")),
                keys(_("Place the last block"), mouse=_("Right click")),
                keys(_("Pick a block"), "pick", mouse=_("Middle click")),
                keys(_("Copy, cut, paste"), "copy", "cut", "paste"),
                keys(_("Keep as a stamp"), "keep"),
                keys(_("Mirror a stamp"), "mirror"),
                keys(_("Day or night"), "day_or_night"),
            ]
        hints += [
            keys(_("Block or stamp"), "last_block", "next_block"),
            keys(_("Height"), "lower", "higher"),
            keys(_("Turn a stamp"), "turn"),
            keys(_("Undo, redo"), "undo", "redo"),
            keys(_("Cancel, or leave the valley"), "leave"),
        ]
        marks = panels.words(_("The ground inside the gold lines shows behind your games."), self.app.fonts)
        return MenuPage(_("Keys"), [Row(_("Done"), self.back)], [panels.keys(hints), marks])

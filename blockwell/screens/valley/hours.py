"""Setting the hour at which a valley is shown."""

from blockwell.app.app import App
from blockwell.i18n import _
from blockwell.scene.valley.scene import ValleyScene
from blockwell.ui.valley.strip import Item, Words


def change_the_hour(app: App, scene: ValleyScene, action: str) -> None:
    night = app.assets.theme.daylight[-1].hour
    if action == "day_or_night":
        scene.hour = 1 if scene.hour == night else night
    else:
        scene.hour = min(max(scene.hour + (1 if action == "later" else -1), 1), night)
    app.sounds.play("menu")


def hour_hints(app: App, keymap: str, hour: int) -> list[Item]:
    """Return the hour, the keys that step it, and last the key for day or night."""
    night = app.assets.theme.daylight[-1].hour
    return [
        Words(_("Hour {hour} of {night}").format(hour=hour, night=night), is_strong=True),
        app.hint(keymap, _("Earlier"), "earlier", keys=1),
        app.hint(keymap, _("Later"), "later", keys=1),
        app.hint(keymap, _("Day") if hour == night else _("Night"), "day_or_night", keys=1),
    ]

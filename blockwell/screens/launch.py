"""Opening the window and running it."""

import gc
from collections.abc import Iterator
from contextlib import closing, contextmanager

from blockwell.app.app import App
from blockwell.app.desktop import Desktop
from blockwell.app.title_picture import TitlePicture
from blockwell.app.window import Window
from blockwell.i18n import _
from blockwell.screens.router import Router
from blockwell.store.config import Config
from blockwell.store.crashes import CrashLogs
from blockwell.store.profile import Profile


@contextmanager
def opened_app(config: Config, profile: Profile) -> Iterator[App]:
    with (
        closing(Window(video=profile.settings.now.video)) as window,
        closing(App(window, config, profile)) as app,
    ):
        app.title_picture = TitlePicture(app.backdrop, profile.folder)
        # No collection in play need walk through all that has been loaded. Screens come after this, since
        # what is frozen is never collected.
        gc.collect()
        gc.freeze()
        yield app


@contextmanager
def launch(config: Config, profile: Profile, crashes: CrashLogs) -> Iterator[Router]:
    """Open the window. The caller picks the first screen, and it then runs until the window closes."""
    with crashes.watching(), opened_app(config, profile) as app:
        if log := crashes.take_untold():
            profile.messages.notify(_("Blockwell crashed last time. A log is in {path}").format(path=log))
        yield Router(app)
        # Whichever screen is first, it need not wait before a plain sky.
        if app.title_picture and not app.backdrop.stand_in:
            app.title_picture.show()
        desktop = Desktop(app)
        app.step()
        gc.enable()  # The command turns it off while it loads.
        desktop.run()

"""Showing how a puzzle or a challenge is won."""

from blockwell.app.app import App
from blockwell.i18n import _
from blockwell.screens.common.routes import Routes
from blockwell.store.course import solution_path
from blockwell.ui.kit.key_help import in_words


def introduce_a_solution(app: App) -> None:
    leave = in_words(app.hint("replay", "", "leave", keys=1).caps[0], app.fonts)
    app.notify(_("This is one way to win. Go back with {key}, and try it.").format(key=leave), seconds=10)


def watch_the_solution(app: App, routes: Routes, challenge: str) -> None:
    introduce_a_solution(app)
    routes.watch_file(solution_path(challenge))

"""Which games a room can play."""

from blockwell.errors import InputError
from blockwell.formats.messages import Terms
from blockwell.i18n import _
from blockwell.play.setup import MatchSetup
from blockwell.store.journey import stage_of


def check_for_a_room(setup: MatchSetup) -> None:
    mode = setup.mode
    # Dealing a drill runs the solver, which would hold up every room on the server.
    if mode.dealing or setup.is_practice or stage_of(mode) is not None:
        raise InputError(_("Practice, drills and challenges cannot be played online"))
    if not (mode.opponents or mode.goals or mode.limits):
        raise InputError(_("A game that is played online needs a goal or a limit"))
    setup.check()


def terms_of(setup: MatchSetup) -> Terms:
    mode, ruleset = setup.mode, setup.ruleset
    rules = f"{ruleset.name[:100]} {ruleset.size}" if ruleset.size.is_pit else ruleset.name[:100]
    return Terms(mode.title, mode.is_shipped, rules, bool(mode.opponents), setup.options, setup.seed or 0)

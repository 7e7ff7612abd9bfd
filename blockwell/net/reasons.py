"""Why a server has ended a connection or refused a request, in words."""

from blockwell.formats import messages
from blockwell.i18n import N_, _

_ENDINGS: dict[messages.Reason, str] = {
    "version": N_("The server and this game are of different versions"),
    "password": N_("This room needs a password, and that was not it"),
    "full": N_("This room is full. You may still be able to watch"),
    "crowded": N_("The server is full. Try again later"),
    "token": N_("Your place in the room is gone: you were away too long, or the server was restarted"),
    "removed": N_("The host has removed you from the room"),
    "replaced": N_("You have joined this room again from somewhere else"),
    "closing": N_("The server has closed"),
    "silent": N_("The server heard nothing from this game for too long"),
    "flood": N_("The server ended the connection, since this game sent too much"),
    "rubbish": N_("The server ended the connection, since it could not read what this game sent"),
    "forbidden": N_("The server ended the connection, since this game sent what it may not"),
    "clock": N_("The server ended the connection, since this computer's clock runs fast"),
    "checksum": N_("Your well differs from the server's copy of it, so the round is forfeit"),
    "fault": N_("The server had a fault, and closed this room"),
}
_REFUSALS = {
    "game": N_("The server cannot play that game: {detail}."),
    "seats": N_("All eight wells are taken."),
    "bots": N_("The server has no room for that bot."),
    "chat": N_("That was too much chat at once. Wait a moment."),
}


def ending_words(reason: messages.Reason) -> str:
    return _(_ENDINGS[reason])


def refusal_words(refused: messages.Refused) -> str:
    return _(_REFUSALS[refused.why]).format(detail=refused.detail)


def version_words(theirs: int) -> str:
    if theirs > messages.VERSION:
        return _("The server is newer than this game. Update the game to join it")
    return _("The server is older than this game. Whoever runs it must update it")

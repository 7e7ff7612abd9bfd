"""Takes a position out of a game, and puts one in, as practice does."""

from blockwell.rules.dealing import Dealer
from blockwell.rules.game import Game
from blockwell.rules.position import Position


def position_of(game: Game) -> Position:
    """Return the stack, queue and hold, with the piece in play back at its spawn."""
    dealer = game.dealer.copy()
    queue = tuple(name for name in (_in_hand(game, dealer), *dealer.coming()) if name)
    return Position(tuple(game.well.layers()), queue, hold=game.hold)


def rearranged(game: Game, position: Position) -> Game:
    """Return a copy with the position's stack, hold and queue. Its time, score and bag carry on."""
    twin = game.copy()
    # Between two pieces this deals the next, so that the new queue replaces it as it would one in play.
    _in_hand(twin, twin.dealer)
    twin.dealer.put_first(position.queue[1:], game.tally.level, position.new_bag)
    twin.go_on_from(position)
    return twin


def _in_hand(game: Game, dealer: Dealer) -> str:
    """Return the name of the piece in play, or of the one that had no room.

    If there is neither, the next piece is dealt from `dealer`.
    """
    if game.piece:
        return game.piece.shape.name
    return game.shut_out or dealer.deal(game.tally.level)

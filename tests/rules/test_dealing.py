from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from blockwell.rules.dealing import Dealer, Mulberry32
from tests.helpers import ruleset


def dealt(rules, seed, count, level=1):
    dealer = Dealer(ruleset(rules), seed)
    return "".join(dealer.deal(level) for _ in range(count))


def test_the_generator_gives_the_published_numbers():
    chance = Mulberry32(1)
    assert [chance.below(2**32) / 2**32 for _ in range(2)] == [0.6270739405881613, 0.002735721180215478]


def test_a_seed_deals_the_same_in_every_release():
    assert dealt("modern", 99, 6) == "OZTJIL"
    assert dealt("wide", 4, 2) == "LT"


@given(st.integers())
def test_every_bag_holds_each_piece_once_and_only_32_bits_of_the_seed_count(seed):
    pieces = dealt("modern", seed, 21)
    assert [sorted(pieces[at : at + 7]) for at in (0, 7, 14)] == [sorted("IOTSZJL")] * 3
    assert dealt("classic", seed + 2**32, 21) == pieces


def test_arcade_deals_fewer_is_and_os_from_level_7():
    def share_of_i_and_o(level):
        counts = Counter(dealt("arcade", 5, 10_000, level))
        return (counts["I"] + counts["O"]) / 10_000

    assert abs(share_of_i_and_o(6) - 2 / 7) < 0.02
    assert abs(share_of_i_and_o(7) - 4 / 19) < 0.02

from contextlib import closing

import pytest

from blockwell.store.profile import Profile
from tests.helpers import CONFIG


@pytest.fixture
def profile(player_folder):
    with closing(Profile(player_folder, CONFIG.settings)) as profile:
        yield profile

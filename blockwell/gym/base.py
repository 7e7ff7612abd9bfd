"""What the two environments share: the game, its rewards and its end. docs/gym.md describes them."""

import os
from pathlib import Path
from typing import Any, ClassVar

import gymnasium
import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from blockwell.analysis.deals import dealt
from blockwell.errors import InputError
from blockwell.formats.typed import choose, convert
from blockwell.gym.observer import Observation, Observer
from blockwell.gym.picture import picture_of
from blockwell.host.seating import Seating, seats_for
from blockwell.play.match import Match
from blockwell.play.modes import Mode
from blockwell.play.setup import MatchSetup
from blockwell.play.stats import PUBLIC_COUNTS, Count
from blockwell.rules.ruleset import Ruleset
from blockwell.store.config import load_config
from blockwell.store.modes import find_mode, rules_of
from blockwell.store.rulesets import check_same_rules, load_ruleset

Info = dict[str, Any]


class BlockwellEnv(gymnasium.Env[Observation, np.int64]):
    """Plays the first seat of a `Match`, so it has every mode. A subclass says what an action does."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["rgb_array"], "render_fps": 10}  # type: ignore[misc]
    action_space: "gymnasium.spaces.Discrete[np.int64]"

    def __init__(
        self,
        rules: str | os.PathLike[str] | Ruleset | None = None,
        mode: str | os.PathLike[str] = "endless",
        level: int | None = None,
        reward: str | None = None,
        opponent: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None:
            self.render_mode = choose(render_mode, self.metadata["render_modes"], "value", "render_mode")
        self._config = load_config()
        file = find_mode(os.fspath(mode), self._config.modes, Path())
        own = rules_of(file)
        if rules is None:
            ruleset = own or load_ruleset("modern")
        else:
            ruleset = rules if isinstance(rules, Ruleset) else load_ruleset(rules)
            if own:
                check_same_rules(ruleset, own, file.name)
        setup = file.setup(ruleset, level=None if level is None else convert(level, int, "level"))
        if opponent is not None:
            if not setup.mode.opponents:
                raise InputError("opponent", f"goes only with a mode that has one, and {file.name} has none")
            strength = choose(opponent, self._config.bot.strengths, "strength", "opponent")
            setup = structs.replace(setup, mode=structs.replace(setup.mode, opponents=(strength,)))
        self._setup = setup.with_seats(seats_for(setup.mode, self._config.bot))
        self._setup.check()
        self._rules = self._setup.rules_in_force()
        self._rewarded = _usual_reward(setup.mode)
        if reward is not None:
            self._rewarded = Count(choose(reward, PUBLIC_COUNTS, "count", "reward"))
        self._observer = Observer(self._setup)
        self.observation_space = self._observer.space
        self._prepare()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """A seed deals the same pieces as it does everywhere else in the game."""
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**32))
        setup = self._as_played(dealt(structs.replace(self._setup, seed=seed)))
        self._match = Match(setup, Seating(self._config.bot).controllers_for(setup))
        self._session = self._match.session(0)
        return self._observer.observe(self._session), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, Info]:
        if not self.action_space.contains(action):
            raise ValueError(
                f"the action must be a whole number from 0 to {self.action_space.n - 1}, not {action!r}"
            )
        session = self._session
        before = session.stats[self._rewarded]
        if not session.outcome:
            self._act(int(action))
        info = self._info()
        if session.outcome:
            info["outcome"] = session.verdict
            info["stats"] = {count.value: session.stats[count] for count in PUBLIC_COUNTS}
        reward = float(session.stats[self._rewarded] - before)
        return self._observer.observe(session), reward, bool(session.outcome), False, info

    def render(self) -> NDArray[np.uint8] | None:
        return picture_of(self._session, self._config.theme) if self.render_mode else None

    def _prepare(self) -> None:
        """Set `action_space`, and whatever else depends on the rules."""
        raise NotImplementedError

    def _act(self, action: int) -> None:
        raise NotImplementedError

    def _as_played(self, setup: MatchSetup) -> MatchSetup:
        return setup

    def _info(self) -> Info:
        return {}


def _usual_reward(mode: Mode) -> Count:
    if mode.goals:
        return mode.goals[0].count
    return Count.ATTACK if mode.opponents else Count.LINES

"""`Blockwell/Keys-v0`: a step for each key."""

from gymnasium import spaces

from blockwell.gym.base import BlockwellEnv
from blockwell.play.entries import Press, Release
from blockwell.rules.actions import Action


class KeysEnv(BlockwellEnv):
    """Each step taps one key, or none, and lets one tick pass."""

    def _prepare(self) -> None:
        actions = [action for action in Action if action in self._rules.actions]
        self.action_names = ("nothing", *(action.value for action in actions))
        self.action_space = spaces.Discrete(len(self.action_names))
        self._taps = [(Press(action), Release(action)) for action in actions]

    def _act(self, action: int) -> None:
        match = self._match
        if action == 0:
            match.tick()
            return
        press, release = self._taps[action - 1]
        match.send(0, press)
        # Under some rules a soft drop does nothing unless it is down while time passes.
        if press.action is Action.SOFT_DROP:
            match.tick()
            match.send(0, release)
        else:
            match.send(0, release)
            match.tick()

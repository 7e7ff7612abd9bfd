"""The base class of every screen."""

from typing import Protocol

from blockwell.ui.kit.notice import NoticePlace


class Background(Protocol):
    """Work that goes on in every frame, whichever screens are open."""

    def poll(self) -> None: ...

    def close(self) -> None: ...


class Screen:
    """One layer of what the window shows.

    `App` keeps the screens in a stack and calls them. All of them are drawn, but only the top one gets input,
    and only it gets ticks unless one below asks for them. A screen owns its nodes, and gives them back in
    `close`.
    """

    keymap: str
    """The name of its table in config/keys.toml."""
    ticks_when_covered = False
    may_rest = False
    """Whether, once it has been still for a while, it may hear a key a twelfth of a second late."""
    takes_text = False
    """Whether the player is typing on it, so that nothing should take its place without need."""
    two_pads = False
    """Whether the second pad's buttons are told apart from the first's, by names that begin with pad2_."""
    holds_the_pointer = False
    """Whether the pointer is hidden and kept in the window, and its moves go to `look`."""

    @property
    def awaits_shortcuts(self) -> bool:
        """Whether a Ctrl or Shift key that is bound to an action must first be seen not to
        begin a shortcut.
        """
        return False

    def capture(self, key: str) -> bool:
        """Return True to take this key itself, whatever it is bound to."""
        return False

    def type_text(self, text: str) -> None:
        """A character has been typed, as the keyboard's layout or an input method makes it."""

    def press(self, action: str) -> None:
        """A key bound to this action has gone down, perhaps while another of its keys is held."""

    def release(self, action: str) -> None:
        """The last key of this action has been let go."""

    def point(self) -> None:
        """The pointer has moved."""

    def look(self, right: float, down: float) -> None:
        """The mouse has moved by this many pixels while the screen holds the pointer."""

    def click(self, button: str, down: bool) -> None:
        """mouse1 is the left button, mouse3 the right; the wheel is wheel_up and wheel_down."""

    def tick(self) -> None:
        """1/60 s has passed."""

    def lose_time(self, ticks: int) -> None:
        """A stall has gone by that will not be played."""

    def restyle(self) -> None:
        """A setting has changed how things are made. `lay_out` follows."""

    def on_covered(self) -> None:
        """Another screen is about to come on top, and will get the release of any key that is down."""

    def lose_focus(self) -> None:
        """The player has gone to another window, or a gamepad has come or gone."""

    def lay_out(self) -> None:
        """The screen has been opened, or the window has a new size."""

    def draw(self, covered: bool) -> None:
        """Bring the nodes up to date for the frame about to be drawn."""

    def notice_place(self) -> NoticePlace:
        """Say where the notice may stand. Only the bottom screen is asked, after it has been drawn."""
        return NoticePlace()

    def close(self) -> None:
        """The screen has left the stack."""

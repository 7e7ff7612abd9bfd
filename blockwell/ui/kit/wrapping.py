"""Breaking text into lines, as each script does."""

import re
from bisect import bisect_right
from collections.abc import Callable

# Japanese and Chinese break between any two characters, except after an opening mark or before a closing one.
# Korean breaks at its spaces.
_WIDE = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_KATAKANA = "\u30a1-\u30fa\u30fc"
_OPENS = "(\u201c\u3008\u300a\u300c\u300e\u3010\uff08"
_CLOSES = (
    ").,!?:;%\u201d\u2026\u3001\u3002\u3005\u3009\u300b\u300d\u300f\u3011\u30fb\u30fc\uff01\uff09\uff0c\uff0e"
    "\uff1a\uff1b\uff1f\u3041\u3043\u3045\u3047\u3049\u3063\u3083\u3085\u3087"
)
_BREAK = re.compile(
    # French puts a space inside its quotation marks and before some others, and never breaks there.
    "(?<=[^\u00ab] )(?![ \u00bb]|[:;!?](?: |$))"
    r"|(?<=[^\W\d]{3}-)(?=[^\W\d]{4})"
    f"|(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?<![ {_OPENS}])(?![ {_CLOSES}])(?!(?<=[{_KATAKANA}])[{_KATAKANA}])"
)


def wrap(text: str, room: float, width: Callable[[str], float]) -> list[str]:
    """Return lines that fit `room`. A word is cut only if it is longer than a whole line."""
    lines = [""]
    for word in _BREAK.split(text):
        if lines[-1] and width((lines[-1] + word).rstrip()) > room:
            lines.append("")
        lines[-1] += word
        while len(last := lines[-1].rstrip()) > 1 and width(last) > room:
            fitting = max(bisect_right(range(1, len(last)), room, key=lambda count: width(last[:count])), 1)
            lines[-1:] = [last[:fitting], lines[-1][fitting:]]
    return [line.rstrip() for line in lines]

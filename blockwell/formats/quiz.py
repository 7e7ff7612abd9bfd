"""A fumen's quiz: a comment such as `#Q=[S](T)IO;Clear two rows`, which gives the hold and the queue."""

import re
from typing import NamedTuple

_PIECE = "[IOTSZJLiotszjl]"
_QUIZ = re.compile(
    rf"""
    \s*\#\s*[Qq]\s*=\s*
    \[\s*+ (?P<hold>{_PIECE}?) \s*\]\s*
    \(\s*+ (?P<first>{_PIECE}?) \s*\)
    # After a space only a word that is all pieces counts, so that "then hold" is not read as a T.
    (?P<later>[IOTSZJL]*+ (?:[\s,]*+ {_PIECE}++ (?![A-Za-z']))*+)
    [\s,]*+ ;?
    """,
    re.VERBOSE,
)


class Quiz(NamedTuple):
    hold: str
    queue: str
    """It begins with the piece in play."""
    rest: str = ""
    """What follows in the comment: words for the player, or the quiz that comes next."""

    def comment(self) -> str:
        quiz = f"#Q=[{self.hold}]({self.queue[:1]}){self.queue[1:]}"
        return f"{quiz};{self.rest}" if self.rest else quiz


def quiz_in(comment: str) -> Quiz | None:
    """Return the quiz with which a comment begins. Spaces and letter case do not matter."""
    match = _QUIZ.match(comment)
    if not match:
        return None
    queue = "".join((match["first"] + match["later"]).replace(",", "").split())
    return Quiz(match["hold"].upper(), queue.upper(), comment[match.end() :])


def words_in(comment: str) -> str:
    """Return what a comment says to the player, which is all of it but its quizzes."""
    while quiz := quiz_in(comment):
        comment = quiz.rest
    return comment.strip()


def comment_after(comment: str, letter: str) -> str:
    """Return the comment as it stands once this piece has locked. A quiz that is used up is dropped."""
    quiz = quiz_in(comment)
    if quiz is None:
        return comment
    hold, queue, rest = quiz
    if queue[:1] == letter:
        queue = queue[1:]
    elif hold == letter:
        hold, queue = queue[:1], queue[1:]
    elif not hold and queue[1:2] == letter:
        hold, queue = queue[:1], queue[2:]
    return Quiz(hold, queue, rest).comment() if hold or queue else rest

"""What a judge can say of a program."""

from collections.abc import Iterable
from enum import StrEnum

from rejilla.base.messages import say


class Verdict(StrEnum):
    """Each is equal to its code, such as `"AC"`. SKIP is for a pupil who was not graded."""

    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    RE = "RE"
    CE = "CE"
    SKIP = "SKIP"

    def __repr__(self) -> str:
        return repr(self.value)


NAMES = {
    Verdict.AC: say("Accepted"),
    Verdict.WA: say("Wrong answer"),
    Verdict.TLE: say("Time limit exceeded"),
    Verdict.MLE: say("Memory limit exceeded"),
    Verdict.RE: say("Run-time error"),
    Verdict.CE: say("Compilation error"),
    Verdict.SKIP: say("Not graded"),
}


def overall(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict on a program: that of the first test that it fails."""
    return next((verdict for verdict in verdicts if verdict != Verdict.AC), Verdict.AC)

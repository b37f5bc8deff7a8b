"""The tests of the seven-segment problem, and small inputs for the stress test."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random
from typing import NamedTuple

from rejilla.base.messages import joined, listed, say
from rejilla.contract.kit import Recipe, Scale, replaced, shorter
from rejilla.segments.font import FONTS, SEGMENTS, STANDARD, VARIANTS
from rejilla.segments.kit.verify import CONTEST_DIGITS, CONTEST_LETTERS, parse

Case = tuple[int, str]


def input_text(cases: Sequence[Case]) -> str:
    """The input as the statement lays it out."""
    digits = " ".join(str(digit) for digit, _ in cases)
    return "\n".join([str(len(cases)), digits, *(lit for _, lit in cases), ""])


def _dark(rng: Random, shape: str) -> str:
    return rng.choice([segment for segment in SEGMENTS if segment not in shape] or "a")


class Kind(NamedTuple):
    """`answer` turns a digit's shape, already shuffled, into an answer of this kind."""

    name: str
    about: str
    answer: Callable[[Random, str], str]


KINDS = [
    Kind(
        say("order-is-free"),
        say("Its answers are right, but their letters come in any order."),
        lambda rng, shape: shape,
    ),
    Kind(
        say("one-segment-missing"),
        say("Each of its answers leaves out one segment of the digit."),
        lambda rng, shape: shape[1:],
    ),
    Kind(
        say("one-segment-extra"),
        say(
            "Its answers light all the segments of the digit and one more, except for 8, which "
            "uses all seven."
        ),
        lambda rng, shape: shape + _dark(rng, shape),
    ),
    Kind(
        say("right-count-wrong-segment"),
        say(
            "Its answers have the right number of letters, but in most of them one letter is wrong."
        ),
        lambda rng, shape: shape[1:] + _dark(rng, shape),
    ),
    Kind(
        say("repeat-hides-a-missing-segment"),
        say("Its answers leave out one segment and repeat another, as `cc` does for 1."),
        lambda rng, shape: shape[1:] + shape[-1],
    ),
    Kind(
        say("repeat-changes-nothing"),
        say(
            "Its answers have all the segments of the digit, and most repeat one, as `bcc` does "
            "for 1."
        ),
        lambda rng, shape: shape + shape[0],
    ),
    Kind(
        say("letter-is-no-segment"),
        say("Its answers have a letter that is not a segment, such as `h`."),
        lambda rng, shape: rng.choice("hipz") + shape,
    ),
    Kind(
        say("another-digit"),
        say("Each of its answers shows some digit, but seldom the one that was asked for."),
        lambda rng, shape: rng.choice(STANDARD),
    ),
]


def _answered(kinds: Sequence[Kind], count: int, rng: Random) -> str:
    cases = []
    for digit in rng.sample(range(10), min(count, 10)) + rng.choices(
        range(10), k=max(0, count - 10)
    ):
        shape = "".join(rng.sample(STANDARD[digit], len(STANDARD[digit])))
        cases.append((digit, rng.choice(kinds).answer(rng, shape)[:CONTEST_LETTERS]))
    return input_text(cases)


def _every_set(digits: range, rng: Random) -> str:
    sets = ["".join(lit) for count in range(1, 8) for lit in combinations(SEGMENTS, count)]
    return input_text([(digit, lit) for digit in digits for lit in sets])


def _in_words(size: int) -> str:
    return say("{count:,} digits", count=size)


SUITE = [
    Recipe(
        say("sample-1"),
        say("It is the first sample of the statement."),
        lambda rng: "3\n1 1 3\nbc\ncb\nabcg\n",
        sample=True,
    ),
    Recipe(
        say("sample-2"),
        say("It is the second sample of the statement."),
        lambda rng: "5\n0 1 2 7 4\nabcfed\ncc\nabged\nabc\nbgf\n",
        sample=True,
    ),
    Recipe(
        say("one-digit"),
        say("It has only one digit, an 8 with all seven segments lit."),
        lambda rng: input_text([(8, SEGMENTS)]),
    ),
    Recipe(
        say("wrong-shape-in-the-table"),
        say("It has the ten digits in their usual shapes. Check your list against the statement."),
        lambda rng: input_text(list(enumerate(STANDARD))),
    ),
    Recipe(
        say("other-fonts-are-wrong"),
        say("It draws 6, 7 and 9 as some displays do. Only the statement's shapes are right."),
        lambda rng: input_text(list(VARIANTS.items())),
    ),
    *(Recipe(kind.name, kind.about, partial(_answered, [kind], 30)) for kind in KINDS),
    Recipe(
        say("every-set-for-0-to-4"),
        say("It tries every set of segments for the digits 0 to 4."),
        partial(_every_set, range(5)),
    ),
    Recipe(
        say("every-set-for-5-to-9"),
        say("It tries every set of segments for the digits 5 to 9."),
        partial(_every_set, range(5, 10)),
    ),
    Recipe.large(
        say("array-too-small"),
        say("It has 1,000 digits, the most that is allowed."),
        Scale(partial(_answered, KINDS), (100, 300, CONTEST_DIGITS), _in_words),
    ),
]


def in_font(font: str) -> list[Recipe]:
    """Every font has the same inputs, so what is said of a kind may be untrue of 6, 7 or 9."""
    kinds = {kind.name for kind in KINDS}
    changed = [digit for digit in VARIANTS if FONTS[font][digit] != STANDARD[digit]]
    if not changed:
        return SUITE
    caveat = say(
        "But for {digits} it starts from the standard font, and not from your statement's.",
        digits=listed(changed),
    )
    return [
        each._replace(about=joined(" ", [each.about, caveat])) if each.name in kinds else each
        for each in SUITE
    ]


def small(rng: Random) -> str:
    """A few dozen answers of every kind."""
    return _answered(KINDS, rng.randint(1, 60), rng)


def simpler(text: str) -> Iterator[str]:
    """Fewer answers, fewer letters, letters in order."""
    cases = parse(text)
    yield from map(input_text, shorter(cases))
    for place, (digit, lit) in enumerate(cases):
        for letters in [*shorter(lit), sorted(lit)]:
            if list(lit) != letters:
                yield input_text(replaced(cases, place, (digit, "".join(letters))))

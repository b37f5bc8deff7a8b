"""How unlikely a text is in a language: by its runs of four letters, and by its words."""

import io
import json
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rejilla.base.cache import cached
from rejilla.grille.breaking import training
from rejilla.grille.breaking.loops import Cut
from rejilla.grille.breaking.native import run
from rejilla.grille.breaking.symbols import NAT, UNREAD
from rejilla.grille.breaking.training import Codes, Symbols, as_costs
from rejilla.grille.convention import PADDING

FORMAT = 4  # Of the cached tables.


class Wording(NamedTuple):
    """A text cut into words: where each ends, the cost up to there, and the whole cost."""

    ends: list[int]
    costs: list[int]
    total: int

    def running_costs(self, letters: int) -> NDArray[np.float64]:
        """The cost of each beginning of so many letters. A word's letters share its cost evenly."""
        return np.asarray(np.interp(np.arange(letters + 1), self.ends, self.costs), np.float64)


@dataclass(eq=False)
class Model:
    """The tables of a language, for text with its spaces or without."""

    language: str
    spaced: bool
    alphabet: str
    quads: Symbols
    word_hashes: Codes
    word_costs: Symbols
    endings: Symbols
    expects_phrases: bool = False

    def symbols_of(self, text: str) -> Symbols:
        return training.symbols_of(text, self.alphabet)

    @property
    def letter_costs(self) -> Symbols:
        """The cost of each symbol when nothing comes before it."""
        return self.quads[-32:]

    @cached_property
    def noise(self) -> Symbols:
        """The cost of each symbol in random padding, drawn from the alphabet or from a text."""
        costs = as_costs(0.5 * np.exp(self.letter_costs / -NAT) + 0.5 / 26)
        costs[UNREAD] = self.letter_costs[UNREAD]
        return costs

    @cached_property
    def soft_quads(self) -> Symbols:
        """The costs when three times in ten the context is wrong, as it is in mid-search.

        Searching with these finds a key in half the sweeps.
        """
        chances = np.exp(np.arange(256) / -NAT)
        mixed = as_costs(0.7 * chances + 0.3 * chances[self.letter_costs, None])
        rows = np.add(self.quads.reshape(-1, 32), np.arange(0, 32 * 256, 256), dtype=np.intp)
        return mixed.take(rows).ravel()

    @cached_property
    def backward_quads(self) -> Symbols:
        """The cost of a symbol before three others, which are given from the last back."""
        build = partial(training.quad_costs, self.language, spaced=self.spaced, backward=True)
        return _stored(f"{self.language}-backward-{self.spaced:d}", lambda: [build()])[0]

    def costs_of(self, texts: Symbols, most_noise: int) -> NDArray[np.int64]:
        """The cost of each row of `texts`, of which so many last letters may be random."""
        return self._cut(texts, most_noise).results[:, 0]

    def wording(self, text: Symbols, most_noise: int) -> Wording:
        """The likeliest words of a text, without its padding."""
        cut = self._cut(text[None], most_noise)
        ends, (total, end) = [], cut.results[0].tolist()
        while end:
            ends.append(end)
            end = int(cut.starts[end])
        return Wording([0, *ends[::-1]], [0, *cut.best[ends[::-1]].tolist()], total)

    def _cut(self, texts: Symbols, most_noise: int) -> Cut:
        count, length = texts.shape
        call = Cut(
            texts=np.ascontiguousarray(texts),
            count=count,
            length=length,
            quads=self.quads,
            noise=self.noise,
            hashes=self.word_hashes,
            word_costs=self.word_costs,
            endings=self.endings,
            spaced=self.spaced,
            most_noise=most_noise,
            best=np.empty(length + 1, np.int64),
            starts=np.empty(length + 1, np.int64),
            results=np.empty((count, 2), np.int64),
        )
        run(call)
        return call

    def expecting(self, phrases: Sequence[Sequence[str]], letters: int) -> "Model":
        """A copy for a text of so many letters that is known to hold these phrases."""
        quads, words = self.quads.copy(), [word for phrase in phrases for word in phrase]
        grid = quads.reshape(32, 32, 32, 32)
        for phrase in phrases:
            symbols = self.symbols_of((" " if self.spaced else "").join(phrase)).tolist()
            for end in range(3, len(symbols) + 1):
                # Once two of its letters have come, the next is likely, whatever came before.
                quad = (..., *symbols[max(0, end - 4) : end])
                grid[quad] = np.minimum(grid[quad], NAT // 2 if end > 3 else 3 * NAT // 2)
        lengths = np.array([len(word) for word in words])
        spelt = self.symbols_of("".join(words))
        new = training.hashed(spelt, np.cumsum(lengths), lengths)
        used = self.word_hashes != 0
        codes = np.concatenate([self.word_hashes[used], new])
        costs = np.append(
            self.word_costs[used], [round(NAT * math.log(2 + letters / 4))] * len(new)
        )
        order = np.lexsort([costs, codes])  # Of two equal hashes, the cheaper is found first.
        hashes, word_costs = training.laid_out(codes[order], costs[order].astype(np.uint8))
        endings = self.endings | training.endings_of(spelt, lengths)
        return replace(
            self,
            quads=quads,
            word_hashes=hashes,
            word_costs=word_costs,
            endings=endings,
            expects_phrases=True,
        )


_loaded: dict[tuple[str, bool], Model] = {}


def load_model(
    language: str, spaced: bool = False, on_build: Callable[[], None] = lambda: None
) -> Model:
    """The model of a language, which is built into the cache on first use."""

    def build() -> list[NDArray[Any]]:
        on_build()
        words = training.vocabulary(language)
        return [
            np.array(words.alphabet),
            training.quad_costs(language, spaced=spaced),
            *training.word_table(language),
            training.endings_of(words.symbols, words.lengths),
        ]

    if (language, spaced) not in _loaded:
        alphabet, quads, hashes, costs, endings = _stored(f"{language}-{spaced:d}", build)
        model = Model(language, spaced, str(alphabet), quads, hashes, costs, endings)
        _loaded[language, spaced] = model
    return _loaded[language, spaced]


def _stored(name: str, build: Callable[[], list[NDArray[Any]]]) -> list[NDArray[Any]]:
    def packed() -> bytes:
        file = io.BytesIO()
        for table in build():
            np.save(file, table)
        return file.getvalue()

    file, tables = io.BytesIO(data := cached(f"grille-{FORMAT}-{name}", packed)), []
    while file.tell() < len(data):
        tables.append(np.load(file))
    return tables


def by_letter_counts(text: str, languages: Sequence[str]) -> dict[str, float]:
    """How many nats each language is behind the best. A grille changes no letter's count."""
    counts = Counter(letter for letter in text.lower() if letter.isalpha() and letter != PADDING)

    def cost(shares: dict[str, float]) -> float:
        # One letter in twenty may be padding or a slip, which speaks for no language.
        return -sum(n * math.log(0.95 * shares.get(c, 0) + 0.002) for c, n in counts.items())

    costs = {code: cost(_letter_shares(code)) for code in languages}
    least = min(costs.values())
    return {code: each - least for code, each in costs.items()}


@cache
def _letter_shares(language: str) -> dict[str, float]:
    def build() -> bytes:
        return json.dumps(training.letter_shares(language, 2000)).encode()

    shares: dict[str, float] = json.loads(cached(f"grille-{FORMAT}-{language}-letters", build))
    return shares

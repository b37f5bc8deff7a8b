"""C's preprocessor, by Prosser's rules: a token hides the macros that it has come through.

Its output knows where each part was written; what a macro gave stands where the macro was used.
It reads only the project's own files, in time that is linear in them and in a capped expansion.
"""

import posixpath
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar, NamedTuple

from rejilla.segments.firmware import limits
from rejilla.segments.firmware.limits import Limit
from rejilla.segments.firmware.source import File, Mapped, Span
from rejilla.segments.firmware.syntax.linking import nearest
from rejilla.segments.firmware.syntax.lowering import Reading

_QUOTED = r"\"(?:[^\"\\\n]|\\.)*+\"?|'(?:[^'\\\n]|\\.){1,4}'"
_NUMBER = r"\.?\d(?:[eE][+-]|[\w.])*+"
_DEFINITION = re.compile(r"(\w+)(?:\(([^)]*)\))?(.*)", re.DOTALL)


class Token(NamedTuple):
    text: str
    hides: frozenset[str] = frozenset()


class Macro(NamedTuple):
    parameters: list[str] | None
    body: list[str]
    is_variadic: bool = False


class Branch(NamedTuple):
    """An open `#if`: whether its lines are compiled, and whether a later arm still may be."""

    active: bool
    waiting: bool


@dataclass
class Following:
    """The tokens of a text from some place on, and how far they have been taken."""

    token: re.Pattern[str]
    text: str = ""
    done: int = 0
    end: int = 0

    def coming(self, *, take: bool = False) -> str:
        """The next token. At the end it is a bracket, which closes what is open."""
        match = self.token.search(self.text, self.done, self.end)
        if match and take:
            self.done = match.end()
        return match[0] if match else ")"


class _TooLargeError(Exception):
    pass


class Preprocessor:
    """`holds` says whether the condition of an `#if`, with no names left in it, is true."""

    comment: ClassVar = re.compile(
        rf"({_QUOTED})|//(?:[^\\\n]|\\\r?[\s\S])*+|/\*[\s\S]*?(?:\*/|\Z)"
    )
    directive: ClassVar = re.compile(r"^[ \t]*+#[ \t]*+(\w*)[ \t]*(.*)", re.MULTILINE)
    token: ClassVar = re.compile(
        rf"{_QUOTED}|{_NUMBER}|\w+|##|\.\.\.|<<=|>>=|->|::"
        r"|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^!=<>]=|\S"
    )
    word: ClassVar = re.compile(rf"{_QUOTED}|{_NUMBER}|\w+")

    def __init__(self, reading: Reading, holds: Callable[[str], bool]) -> None:
        self.reading, self._holds, self.output = reading, holds, Mapped()
        self.macros: dict[str, Macro] = {}
        self.defined_at: dict[str, Span] = {}
        self.left_out: list[Span] = []
        self._tokens_left, self._read, self._open = limits.EXPANDED_TOKENS, set[File](), set[File]()
        self._once = set[File]()

    def define(self, text: str) -> str:
        if not (match := _DEFINITION.match(text)):
            return ""
        name, listed, body = match.groups()
        names = re.findall(r"\w+", re.sub(r"(^|,)\s*+\.\.\.", ",__VA_ARGS__", listed or ""))
        parameters = None if listed is None else names
        self.macros[name] = Macro(parameters, self.token.findall(body), "..." in (listed or ""))
        return name

    def add(self, file: File) -> None:
        """Append a file. One that was added before gives its macros again, and no more code."""
        code, is_new = self.reading.code_of(file), file not in self._read
        text = self.comment.sub(lambda m: m[1] or " " * len(m[0]), code.text)
        text = re.sub(r"\\\r?\n", lambda joint: " " * len(joint[0]), text)
        self._read.add(file)
        self._open.add(file)
        branches, done = [Branch(active=True, waiting=False)], 0
        for directive in chain(self.directive.finditer(text), [None]):
            end = directive.start() if directive else len(text)
            if branches[-1].active and is_new:
                self._copy(code, text, done, end)
            elif is_new:
                self.left_out.append(code.origin(done, end))
            if directive:
                if self.reading.is_late(at := code.origin(*directive.span(2))):
                    break
                self._obey(directive[1], directive[2], branches, file, at)
                done = directive.end()
        self.output.add("\n", Span(file.at.end, file.at.end))
        self._open.remove(file)

    def _obey(self, word: str, rest: str, branches: list[Branch], file: File, at: Span) -> None:
        if word in ("if", "ifdef", "ifndef"):
            branches.append(Branch(active=False, waiting=branches[-1].active))
        if word in ("if", "ifdef", "ifndef", "elif", "elsif", "else") and branches[1:]:
            active = branches[-1].waiting and self._is_met(word, rest, at)
            branches[-1] = Branch(active, branches[-1].waiting and not active)
        elif word == "endif" and branches[1:]:
            branches.pop()
        elif not branches[-1].active:
            return
        elif word == "define":
            self.defined_at[self.define(rest)] = at
        elif word == "undef":
            self.macros.pop(rest.strip(), None)
        elif word == "pragma" and rest.strip() == "once":
            self._once.add(file)
        elif word == "include" and (header := self._included(rest.strip()[1:-1], file)):
            self.add(header)

    def _included(self, name: str, by: File) -> File | None:
        self._tokens_left -= 200
        header = _header(self.reading.source.files, name, by) if self._tokens_left > 0 else None
        is_done = header in self._open or header in self._once
        return None if is_done or len(self._open) > limits.DEEPEST else header

    def _is_met(self, word: str, rest: str, at: Span) -> bool:
        if word not in ("if", "elif"):
            return word == "else" or (rest.strip() in self.macros) != (word == "ifndef")
        asked = r"\bdefined\b\s*+(?:\(\s*(\w+)\s*\)|(\w+))"
        rest = re.sub(asked, lambda m: str(int((m[1] or m[2]) in self.macros)), rest)
        words = self._expansion(self.token.findall(rest), Following(self.token), at)
        return self._holds(" ".join("0" if w.isidentifier() and w != "true" else w for w in words))

    def _copy(self, code: Mapped, text: str, done: int, end: int) -> None:
        for word in self.word.finditer(text, done, end):
            if word[0] in self.macros and word.start() >= done and self._tokens_left >= 0:
                self.output.copy(code, text[done : word.start()], done)
                following, done = Following(self.token, text, word.end(), end), word.start()
                words = self._expansion([word[0]], following, code.origin(*word.span()))
                self.output.add(f" {' '.join(words)} ", code.origin(done, following.done))
                done = following.done
        self.output.copy(code, text[done:end], done)

    def _expansion(self, words: Sequence[str], following: Following, at: Span) -> list[str]:
        try:
            return [token.text for token in self._expanded(list(map(Token, words)), following)]
        except (_TooLargeError, RecursionError):
            self.reading.limits.setdefault(Limit.MACROS, at)
            return list(words)

    def _expanded(self, tokens: list[Token], following: Following) -> list[Token]:
        """`following` is the text after the tokens, where a macro's arguments may go on."""
        done, pending = list[Token](), tokens[::-1]
        while pending:
            self._spend(1)
            token = pending.pop()
            macro = None if token.text in token.hides else self.macros.get(token.text)
            if len(token.hides) > limits.DEEPEST:
                raise _TooLargeError
            if macro and macro.parameters is None:
                pending += self._filled(macro, [], token.hides | {token.text})[::-1]
            elif not macro or (pending[-1].text if pending else following.coming()) != "(":
                done.append(token)
            else:
                arguments, last = self._arguments(pending, following, len(macro.parameters or ()))
                hides = token.hides & last.hides | {token.text}
                pending += self._filled(macro, arguments, hides)[::-1]
        return done

    def _spend(self, tokens: int) -> None:
        self._tokens_left -= tokens
        if self._tokens_left < 0:
            raise _TooLargeError

    def _arguments(
        self, pending: list[Token], following: Following, most: int
    ) -> tuple[list[list[Token]], Token]:
        arguments, depth = [list[Token]()], 0
        while True:
            self._spend(1)
            token = pending.pop() if pending else Token(following.coming(take=True))
            depth += (token.text == "(") - (token.text == ")")
            if depth <= 0:
                return arguments, token
            if depth == 1 and token.text == "," and len(arguments) < most:
                arguments.append([])
            elif (depth, token.text) != (1, "("):
                arguments[-1].append(token)

    def _filled(
        self, macro: Macro, arguments: list[list[Token]], hides: frozenset[str]
    ) -> list[Token]:
        given = {name: list[Token]() for name in macro.parameters or ()}
        given |= dict(zip(given, arguments, strict=False))
        filled, body = list[Token](), ["", *macro.body, ""]
        for before, word, after in zip(body, body[1:], body[2:], strict=False):
            part = given.get(word, [Token(word)])
            if word == "##" or (word == "#" and after in given):
                continue
            if before == "#" and word in given:
                part = [_quoted(part)]
            elif macro.is_variadic and before == "##" and filled and filled[-1].text == ",":
                # In GNU's `, ## rest` the comma goes if the rest is left out.
                filled[-1] = filled[-1] if arguments[len(given) - 1 :] else Token("")
                part = [Token(""), *part]
            elif "##" in (before, after):
                part = part or [Token("")]
            elif word in given:
                part = self._expanded(part, Following(self.token))
            if before == "##" and filled:
                part = [Token(filled.pop().text + part[0].text), *part[1:]]
            self._spend(sum(1 + len(each.text) // 16 for each in part))
            filled += part
        return _hiding(filled, hides)


def _hiding(tokens: list[Token], hides: frozenset[str]) -> list[Token]:
    return [Token(each.text, each.hides | hides) for each in tokens if each.text]


def _quoted(tokens: list[Token]) -> Token:
    text = " ".join(each.text for each in tokens)
    return Token('"{}"'.format(re.sub(r'(["\\])', r"\\\1", text)))


def _header(files: Sequence[File], name: str, to: File) -> File | None:
    ending = "/" + posixpath.normpath(name.replace("\\", "/")).lstrip("./").lower()
    named = [file for file in files if f"/{file.name}".replace("\\", "/").lower().endswith(ending)]
    return nearest(named, to) if named else None

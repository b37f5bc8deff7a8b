"""What a reader of word lists says of each guess, with the option that settles it."""

from rejilla.base.messages import Option, quote, say


def taken_for_a_word(line: str) -> str:
    """Nothing tells `Animals` above a list from a word of it."""
    return say(
        "The first line, {text}, was taken for a word; if it is a heading, use {header_option}.",
        text=quote(line),
        header_option=Option("--header"),
    )


def taken_for_headings(line: str) -> str:
    return say(
        "The line {text} was taken for headings; if it has a word, use {no_header_option}.",
        text=quote(line),
        no_header_option=Option("--no-header"),
    )


def taken_whole(line: str) -> str:
    return say(
        "Every entry of a line such as {text} was taken for a word; "
        "if the list has columns, choose one with {column_option}.",
        text=quote(line),
        column_option=Option("--column"),
    )


def left_in_other_columns(word: str) -> str:
    return say(
        "Words in other columns, such as {text}, were left out; "
        "{column_option} picks another column, or `all`.",
        text=quote(word),
        column_option=Option("--column"),
    )


def no_columns() -> str:
    return say(
        "No columns were found in the list, so {column_option} chose nothing.",
        column_option=Option("--column"),
    )

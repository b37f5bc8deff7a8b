"""The sizes of paper, and who uses which."""

from rejilla.base.locales import country_of

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # In millimetres.
# As Unicode's CLDR lists them.
LETTER_COUNTRIES = {
    *("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")
}


def paper_of(locale: str) -> str:
    """The usual paper of a locale's country; A4 if it names none."""
    return "letter" if country_of(locale) in LETTER_COUNTRIES else "a4"

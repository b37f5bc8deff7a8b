"""`rejilla web`: the page."""

import click

from rejilla.cli.numbers import Whole
from rejilla.cli.speech import note


@click.command()
@click.option(
    "--port",
    type=Whole(0, 65535),
    default=8765,
    show_default=True,
    help="If it is busy, a free one is taken.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--share",
    is_flag=True,
    help="Let others on your network use the page too, if they have its whole address.",
)
def web(port: int, no_browser: bool, share: bool) -> None:
    """Open a page with all three puzzles. Without --share, only this computer can reach it.

    \b
    Example:
      rejilla web --no-browser
    """
    from rejilla.web.server import serve

    serve(port, note, open_browser=not no_browser, share=share)

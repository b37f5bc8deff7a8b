from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import need
from tests.web.serving import serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=120_000)  # The first search compiles.


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = need("chromium", "apt install chromium, or put any Chromium on PATH by that name")
    # A user's browser ignores a page that changes its address too often, so this one must too.
    unthrottled = ["--disable-ipc-flooding-protection"]
    return playwright.chromium.launch(
        executable_path=chromium, args=QUIET, ignore_default_args=unthrottled
    )


@pytest.fixture
def visit(browser, server):
    """Opens a view, and holds the page to no script error and no load from outside."""

    @contextmanager
    def opened(view, fields, options):
        with browser.new_context(**({"locale": "en-GB"} | options)) as context:
            page, faults = context.new_page(), []
            page.on(
                "console",
                lambda e: e.type == "error" and "net::" not in e.text and faults.append(e.text),
            )
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda sent: server.address in sent.url or faults.append(sent.url))
            page.goto(f"{server.address}#{view}?{urlencode(fields or {})}")
            expect(page.locator(f"#{view}")).to_be_visible()
            yield page
            assert faults == []

    with ExitStack() as stack:
        yield lambda view, fields=None, **more: stack.enter_context(opened(view, fields, more))

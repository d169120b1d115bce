"""Opens pages in Debian's Chromium, and finds the parts of the page of a run."""

import shutil
import threading
from contextlib import contextmanager
from urllib.parse import urldefrag

from playwright.sync_api import expect, sync_playwright

from etude.app.viewer.server import ViewServer

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 375, "height": 667}

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        yield browser


@contextmanager
def browser_page(browser, url, screen=LAPTOP):
    """Fails if a script throws, opens a dialog, or asks for anything from outside the page's own address."""
    problems, own = [], (urldefrag(url).url, "data:")
    with browser.new_page(viewport=screen) as page:
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))
        page.goto(url)
        yield page
    assert not problems


@contextmanager
def serving(workspace, port=0):
    with ViewServer(port, workspace) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


def row(page, name):
    return page.locator(".row").filter(has=page.get_by_text(name, exact=True))


def tip(page):
    return page.locator(".row[aria-current=true] .name")


def go_to(page, tick):
    page.fill("#tick", str(tick))
    page.keyboard.press("Enter")


def fits_across(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="package")
def opened():
    """Opens a page in Chromium. It must log no error, ask for nothing, and fit the window."""
    if not (program := shutil.which("chromium")):
        pytest.skip("it needs chromium")

    @contextmanager
    def open_page(path, width=1200):
        page, faults = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
        page.goto(path.as_uri())
        page.wait_for_selector("article")
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert not faults

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield open_page

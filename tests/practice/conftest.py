import os
import shutil
import warnings

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.practice.browsing import browsing
from tests.practice.serving import PATIENCE, serving

NO_BROWSER = "The browser tests did not run, since Chromium is not on PATH. On Debian: apt-get install chromium"


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def server(running_server):
    running_server.forget()
    return running_server


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        if os.environ.get("VCPROOFS_REQUIRE_BROWSER"):
            pytest.fail(NO_BROWSER)
        warnings.warn(NO_BROWSER, stacklevel=1)  # A quiet run shows warnings, but not why it skipped.
        pytest.skip(NO_BROWSER)
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, server):
    with browsing(browser, server) as page:
        yield page


@pytest.fixture
def phone(browser, server):
    with browsing(browser, server, viewport={"width": 340, "height": 640}, has_touch=True, is_mobile=True) as page:
        yield page

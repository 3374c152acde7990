import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.program import require
from tests.web.rig.network import Network
from tests.web.rig.pages import PHONE, go
from tests.web.rig.site import PATIENCE, Site

# The browser may reach nothing but the servers that a test starts.
_OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture
def unstarted(tmp_path):
    with Site(tmp_path) as site:
        yield site


@pytest.fixture
def site(unstarted):
    unstarted.start_daemon()
    unstarted.start_web()
    return unstarted


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    """For tests that leave the night as they found it, or do not mind how they find it."""
    with Site(tmp_path_factory.mktemp("site")) as site:
        site.start_daemon()
        site.start_web("--allow-host", "Bunco.example")
        yield site


@pytest.fixture
def network():
    """Makes a device's own way to a site."""
    with ExitStack() as stack:
        yield lambda site: stack.enter_context(closing(Network(site)))


@pytest.fixture(scope="module")
def browser():
    """Not for longer: while Playwright's event loop runs, a room's cannot."""
    # The shell is the same browser without its windows, and opens a page with far less work.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    require(chromium, "chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[_OFFLINE])


@pytest.fixture
def open_page(browser):
    """Each on a device of its own. It is a failure for a script to raise, or to look elsewhere."""
    contexts, faults = [], []

    def open_(site, path, size=PHONE, as_host=False):
        def requested(request):
            if not request.url.startswith((site.url, "data:")):
                faults.append(request.url)

        def logged(message):
            is_too_old = "script-src 'none'" in message.text  # too-old.js refuses them on purpose
            if "Content Security Policy" in message.text and not is_too_old:
                faults.append(message.text)

        contexts.append(context := browser.new_context(viewport=size, base_url=site.url))
        context.clock.install()  # it still runs, but a test can skip ahead
        if as_host:
            context.add_cookies(site.cookies())
        page = context.new_page()
        page.on("request", requested)
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        go(page, path)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults

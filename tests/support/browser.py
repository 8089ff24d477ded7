"""A real Chromium for the web app's tests."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from mia.access.sign_in import SignIn

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
]
_UNWANTED_FEATURES = [
    # Each would start a process for every tab.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's own, which has these.
    *("AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "LensOverlay", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "ThirdPartyStoragePartitioning"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "SuppressFullscreenFromUnfocusedView"),
]
_FRUGAL = ["--disable-gpu", f"--disable-features={','.join(_UNWANTED_FEATURES)}"]
_PATIENCE = 60_000


class App:
    """The web app in one tab, as its user handles it."""

    def __init__(self, page, url, stores):
        self.page, self.url, self._stores = page, url, stores
        self.message = page.get_by_label("Message", exact=True)
        self.dialog = page.locator("dialog").last
        self.rows = page.locator("main .rows > li")

    def link(self, space="team", scope="admin"):
        return SignIn(self._stores).link(self.url, space, "ilse", scope)

    def sign_in(self, **key):
        self.page.goto(self.link(**key))
        expect(self.page.get_by_role("heading", name="What should I remember?")).to_be_visible()
        return self

    def go(self, place):
        self.page.goto(f"{self.url}/#/{place}")

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def send(self, text):
        self.message.fill(text)
        self.press("Send")

    def say(self, text):
        """The finished reply."""
        replies = self.page.get_by_role("article", name="Mia")
        expect(self.message).to_be_visible()
        reply = replies.nth(replies.count())
        self.send(text)
        expect(reply.locator(".record")).to_be_visible()
        return reply

    def upload(self, name, content):
        """Its row in the list of uploads."""
        self.go("memory/transfer")
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.page.get_by_label("Choose files").set_input_files(file)
        return self.page.get_by_role("list", name="Uploads").locator("li").first

    def export(self):
        self.go("memory/transfer")
        with self.page.expect_download() as download:
            self.press("Export everything")
        return download.value


@contextmanager
def chromium(*flags):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not installed: run `make services`")
    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*_QUIET, *_FRUGAL, *flags])


@contextmanager
def tab_of(browser, **options):
    """A page with storage of its own. It fails the test if a script throws or the policy refuses anything."""
    faults = []
    with browser.new_context(locale="en-GB", timezone_id="UTC", **options) as context:
        context.set_default_timeout(_PATIENCE)
        page = context.new_page()
        page.faults, page.asked = faults, []
        page.on("request", lambda request: page.asked.append(request))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: _is_fault(line) and faults.append(line.text))
        yield page
    assert faults == []


def _is_fault(line):
    return line.type == "error" and not line.text.startswith("Failed to load resource")

"""Time Netron and onnx-tool. Each function gives None where its tool is not installed."""

import importlib.util
import shutil
import sys
import time

# Netron asks for consent, and whether to draw a large graph. It turns eval off, so the page has to
# say by itself when it is done.
WATCH = """setInterval(() => {
    const button = document.getElementById("message-button");
    if (button?.onclick && !["Update", "Cancel"].includes(button.innerText)) button.click();
    if (document.querySelector("body.default .node")) console.log("drawn");
}, 5)"""


def netron_seconds(path):
    """From the request for its page, in a browser that is running already, to the drawn graph."""
    browser_path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not (browser_path and all(map(importlib.util.find_spec, ("netron", "playwright")))):
        return None
    import netron
    from playwright.sync_api import sync_playwright

    address = netron.start(str(path.resolve()), address=("127.0.0.1", 0), browse=False)
    # Only loopback resolves, so that its telemetry and its check for updates go nowhere.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=browser_path, args=[offline, "--no-proxy-server"]
            )
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.add_init_script(WATCH)
            start = time.perf_counter()
            with page.expect_console_message(lambda line: line.text == "drawn", timeout=180_000):
                page.goto(f"http://{address[0]}:{address[1]}", wait_until="commit")
            return time.perf_counter() - start
    finally:
        netron.stop(address)


def onnx_tool_command(path):
    if not importlib.util.find_spec("onnx_tool"):
        return None
    return [sys.executable, "-m", "onnx_tool", "-i", path]

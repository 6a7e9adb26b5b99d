"""The analysis board on a phone: what it loads, and how soon it answers a tap.

python benchmarks/site_speed.py [OUT]   # OUT holds a default build, and is `data` by default
"""

import gzip
import shutil
import statistics
import sys
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from playwright.sync_api import sync_playwright

from boardmath.core.bundled import CONFIGS

SLOWING, ROUNDS = 4, 9
TAPS = {
    "choose a player": ("Deeds", ".standings button:not([aria-pressed=true])"),
    "give a deed": ("Deeds", ".deed button"),
    "tick a deed in a trade": ("Trade", ".tick input"),
    "open the deeds": ("Players", ".views button:nth-child(1)"),
    "open the players": ("Deeds", ".views button:nth-child(2)"),
    "open the advice": ("Deeds", ".views button:nth-child(4)"),
    "advise another player, while trades are tried": ("Advice", ".standings button:not([aria-pressed=true])"),
}
# From the tap until the frame that shows its result has been drawn.
_TIMED = """selector => new Promise(resolve => {
    const began = performance.now();
    document.querySelector(selector).click();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
})"""


def main(out):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, loaded = browser.new_page(viewport={"width": 375, "height": 800}), set()
        page.on("request", lambda request: loaded.add(urlparse(request.url)))
        page.goto((out / "site" / "analysis.html").resolve().as_uri())
        page.wait_for_selector(".standings")
        files = [Path(url2pathname(each.path)) for each in loaded if each.scheme == "file"]
        size = sum(len(gzip.compress(file.read_bytes())) for file in files)
        print(f"{len(files)} files, {size / 1000:.0f} kB compressed")
        page.set_input_files("input[type=file]", CONFIGS / "monopoly" / "ventnor-for-water-works.yaml")
        page.wait_for_selector(".outcome")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWING})
        for name, (view, selector) in TAPS.items():
            times = []
            for _ in range(ROUNDS):
                page.get_by_role("button", name=view, exact=True).click()
                page.wait_for_timeout(150)
                times.append(page.evaluate(_TIMED, selector))
            print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "data"))

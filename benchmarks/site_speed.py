"""The two games' pages on a phone: what they load, how soon they answer, and their engines' speed.

python benchmarks/site_speed.py [OUT]        # OUT holds a default build, and is `data` by default
python benchmarks/site_speed.py OUT deals    # how even the seats of seven fair islands are
"""

import gzip
import json
import shutil
import statistics
import sys
import time
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from playwright.sync_api import sync_playwright

from boardmath.catan.advice.judge import CatanJudge
from boardmath.catan.board.config import CatanBoard
from boardmath.catan.engine.from_board import setup_of
from boardmath.games import CATALOG
from boardmath.monopoly.advice.judge import MonopolyJudge
from boardmath.play.registration import game_with
from boardmath.site.links import holding

SLOWING, ROUNDS, EFFORT, DEALS, LONG = 4, 9, 200, 7, 3000
GAMES = {
    "monopoly": ("analysis.html", "ventnor-for-water-works", {
        "a throw": ("Game", ".middle button:enabled"),
        "give a deed": ("Deeds", ".deed[data-level='0'] button"),
        "tick a deed in a trade": ("Trade", ".tick input"),
        "open the deeds": ("Game", ".views button:nth-child(3)"),
        "open the players": ("Game", ".views button:nth-child(4)"),
        "open the board": ("Deeds", ".views button:nth-child(1)"),
    }),
    "catan": ("island.html", "catan-turn", {
        "a roll": ("Game", "[aria-label='Roll 4']"),
        "add a card to a hand": ("Hands", ".stepper button"),
        "open the pieces": ("Hands", ".views button:nth-child(4)"),
        "open the island": ("Hands", ".views button:nth-child(1)"),
    }),
}  # fmt: skip
# From the tap until the frame that shows its result has been drawn, and until there are chances.
_TIMED = """async (selector) => {
    const began = performance.now();
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    document.querySelector(selector).click();
    await drawn();
    const tap = performance.now() - began;
    while (!document.querySelector("[data-chance], [data-judged=idle]")) await drawn();
    return [tap, performance.now() - began];
}"""
_JUDGED = """async ([name, file, effort]) => {
    const modules = ["engine/engine", "shared/files", `${name}/judge`, `${name}/file`];
    const [{ loadEngine }, { load }, { judge }, { opened }] =
        await Promise.all(modules.map((each) => import(`#${each}.js`)));
    const engine = await loadEngine(name);
    const table = async (board) =>
        ({ engine, board: await load(`boards/${board}`), table: `tables/boards/${board}` });
    const game = await (name === "catan" ? opened(engine, file) : opened(file, table));
    let chances;
    const began = performance.now();
    await judge(game, 0, { effort, isGlance: true }, (answer) => { chances = answer.chances.each; });
    return [(performance.now() - began) / 1000, chances[0].value];
}"""


def natively(position):
    if isinstance(position, CatanBoard):
        judge = CatanJudge(setup_of(position), EFFORT)
    else:
        deals = [position.deal(each.transfers) for each in position.trades]
        judge = MonopolyJudge(position.board, position.strategies()).put(position.state(), EFFORT, 1, deals)
    began = time.perf_counter()
    chance = judge.weigh_chances().main[0].value
    return time.perf_counter() - began, chance


def taps(page, kinds, rate):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})
    for name, (view, selector) in kinds.items():
        times = []
        for _ in range(ROUNDS):
            page.get_by_role("button", name=view, exact=True).click()
            page.wait_for_timeout(400)
            times.append(page.evaluate(_TIMED, selector))
        yield name, times


def speed(browser, site, game):
    (file, name, kinds), loaded = GAMES[game], set()
    plain = game_with(position := CATALOG.builtin(name)).plainly(position)[0]
    address = f"{(site / file).as_uri()}#{holding(plain)}"
    page = browser.new_page(viewport={"width": 375, "height": 800})
    page.on("request", lambda request: loaded.add(urlparse(request.url)))
    page.goto(address)
    page.wait_for_selector("[data-judged=done]", timeout=0)
    files = [Path(url2pathname(each.path)) for each in loaded if each.scheme == "file"]
    print(f"{file}: {sum(len(gzip.compress(each.read_bytes())) for each in files) / 1000:.0f} kB compressed")

    natively(position)
    runs = [(page.evaluate(_JUDGED, [game, plain, EFFORT]), natively(position)) for _ in range(3)]
    assert all(abs(there[1] - here[1]) < 1e-9 for there, here in runs), "they didn't play the same games"
    print(f"  WebAssembly takes {statistics.median(a[0] / b[0] for a, b in runs):.2f} times native's time")

    # Chromium can't slow a worker, so the wait for the chances is measured at full speed, and multiplied.
    waits = [SLOWING * wait for _, times in taps(page, dict(list(kinds.items())[:2]), 1) for _, wait in times]
    print(f"  the first chances: median {statistics.median(waits):.0f} ms, slowest {max(waits):.0f} ms")
    for kind, times in taps(page, kinds, SLOWING):
        drawn = [tap for tap, _ in times]
        print(f"  {kind}: median {statistics.median(drawn):.0f} ms, slowest {max(drawn):.0f} ms")
    page.close()


def deals(browser, site):
    page = browser.new_page()
    page.goto((site / "island.html").as_uri())
    page.evaluate(
        "() => { let seed = 25; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647; }"
    )
    for _ in range(DEALS):
        page.get_by_role("button", name="Island", exact=True).click()
        began = time.perf_counter()
        page.get_by_role("button", name="Deal a fair island").click()
        page.get_by_role("button", name="Deal a fair island").wait_for(timeout=0)
        took = time.perf_counter() - began
        page.wait_for_selector("[data-judged=done]", timeout=0)
        shown = page.eval_on_selector_all(
            "[data-chance]", "all => all.map(each => Number(each.dataset.chance))"
        )
        file = json.loads(page.evaluate("localStorage['boardmath-catan']"))["moments"][-1]["file"]
        judge = CatanJudge(setup_of(CatanBoard.model_validate(file)), LONG, seed=2, threads=None)
        true = [each.value for each in judge.weigh_chances().main.each]
        gaps = (100 * (max(each) - min(each)) for each in (shown, true))
        print("{:.0f} s: {:.1f} points apart on the page, and {:.1f} over more games".format(took, *gaps))


if __name__ == "__main__":
    folder = Path(sys.argv[1] if sys.argv[1:] else "data").resolve() / "site"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        if sys.argv[2:]:
            deals(chromium, folder)
        for each in () if sys.argv[2:] else GAMES:
            speed(chromium, folder, each)

"""Using the two pages that follow a game, as a player would."""

import json

from playwright.sync_api import expect

from boardmath.games import CATALOG
from boardmath.play.registration import Question, game_with
from boardmath.site.links import holding

MONOPOLY, CATAN = "analysis.html", "island.html"

# Firefox doesn't report a download to Playwright, so the file is caught on its way out.
_SAVE = """async () => {
    const usual = HTMLAnchorElement.prototype.click;
    const address = await new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () { resolve(this.href); };
        document.querySelector(".view button").click();
    });
    HTMLAnchorElement.prototype.click = usual;
    return (await fetch(address)).text();
}"""
_TAP_AT_RANDOM = """([seed, taps, kinds]) => {
    const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
    for (let left = taps; left; left--) {
        const found = document.querySelectorAll(`:is(${kinds[pick(kinds.length)]}):not(:disabled)`);
        const control = found[pick(found.length)];
        const waits = /Deal|Undo|File/.test(control?.textContent) || control?.options?.[0].text === "2";
        if (waits) continue;
        if (!control?.options) control?.dispatchEvent(new MouseEvent("click"));
        else {
            control.value = control.options[pick(control.options.length)].value;
            control.dispatchEvent(new Event("change"));
        }
    }
}"""


def visit(page, built, name, settings=""):
    page.goto(f"{(built.site / name).as_uri()}{'#' * bool(settings)}{settings}")
    page.wait_for_selector(".standings")


def open_link(page, built, name, position):
    page.goto("about:blank")
    visit(page, built, name, holding(game_with(position).plainly(position)[0]))
    expect(status(page)).to_contain_text("Opened the link's game.")


def open_file(page, name, contents, folder):
    (folder / name).write_bytes(contents if isinstance(contents, bytes) else json.dumps(contents).encode())
    tap(page, "File")
    page.set_input_files("input[type=file]", folder / name)
    expect(status(page)).to_contain_text(name)


def tap(page, *names, exact=True):
    for name in names:
        page.get_by_role("button", name=name, exact=exact).first.click()


def tap_at_random(page, seed, taps, *kinds):
    page.evaluate(_TAP_AT_RANDOM, [seed, taps, kinds])


def status(page):
    return page.get_by_role("status")


def think_briefly(page):
    tap(page, "File")
    page.get_by_label("Think").select_option(index=1)
    tap(page, "Game")


def judged(page, *stages):
    page.wait_for_selector(",".join(f"[data-judged={each}]" for each in stages or ["done"]))


def shown(page, key, within=""):
    """The values of one of the page's `data-` attributes."""
    values = page.eval_on_selector_all(
        f"{within} [data-{key}]", f"all => all.map(e => e.getAttribute('data-{key}'))"
    )
    return [each if each.isalpha() else json.loads(each) for each in values]


def saved_text(page):
    view = page.get_attribute("[data-view]", "data-view")
    tap(page, "File")
    text = page.evaluate(_SAVE)
    page.locator(".views").get_by_role("button", name=view).click()
    return text


def saved(page, folder):
    """The game, as the command reads it."""
    (folder / "saved.json").write_text(saved_text(page), encoding="utf-8")
    return CATALOG.load(folder / "saved.json", notify=lambda _: None)


def commands_answer(position, player, quick=True):
    asked = Question("the test's position", player=player, quick=quick, brief=True)
    return game_with(position).advice(position, asked).as_json()

"""Using the pages that play and review, as a player would."""

import json

from playwright.sync_api import expect

from tests.site.tables import tap

# A move at a time, as the tutor and the hints answer from a worker.
_PLAY = """async ([seed, moves, byHints]) => {
    const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const click = (control) => control?.dispatchEvent(new MouseEvent("click"));
    const named = (text) => [...document.querySelectorAll("main button:enabled")].find((each) => each.textContent === text);
    const made = () => Number(document.querySelector("[data-moves]").dataset.moves);
    for (let taps = 0; made() < moves && !named("See the review"); taps++) {
        if (taps > 30 * moves) throw new Error("the game is stuck");
        if (document.querySelector(".fault, [role=alert]")) throw new Error(document.querySelector(".fault, [role=alert]").textContent);
        const choices = document.querySelectorAll(".middle button:enabled, .turn button:enabled, .target, .view button:enabled, .place:has(.band .token)");
        const isTrading = document.querySelector("[data-view=trade]");
        if (byHints) click(named("Do that") ?? named("Hint"));
        else if (isTrading && !pick(4)) click(named("Game"));
        else if (isTrading) {
            const ticks = document.querySelectorAll(".view [type=checkbox]");
            ticks[pick(2 * ticks.length + 1)]?.dispatchEvent(new Event("change"));
            click([...document.querySelectorAll(".view button:enabled")].sort(() => pick(3) - 1)[0]);
        } else click(named("Play mine") ?? (pick(2) && document.querySelector(".middle .main:enabled, .turn .main:enabled") || choices[pick(choices.length)]));
        await Promise.resolve();
        while (document.querySelector("[data-busy]")) await new Promise((done) => setTimeout(done));
    }
}"""
_SAVE = """async (control) => {
    const usual = HTMLAnchorElement.prototype.click;
    const address = await new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () { resolve(this.href); };
        control.click();
    });
    HTMLAnchorElement.prototype.click = usual;
    return (await fetch(address)).text();
}"""


def visit(page, built, name, settings=""):
    page.goto("about:blank")
    page.goto(f"{(built.site / name).as_uri()}{'#' * bool(settings)}{settings}")
    page.wait_for_selector("[data-tool] :is(button, .opener)")


def begin(page, built, game, rivals=3, strength="fair", luck=0.37):
    """`luck` stands in for the browser's random numbers."""
    visit(page, built, "play.html")
    page.evaluate("luck => { Math.random = () => luck }", luck)
    tap(page, game, str(rivals), strength, "Start the game")
    at_rest(page)


def resume(page, built, record, me, **more):
    saved = {"format": 1, "record": record, "me": me, "strength": 2, "tutor": 2, "hearsOffers": True}
    visit(page, built, "review.html")
    text = json.dumps(saved | {"seed": 1, "marks": []} | more, separators=(",", ":"))
    page.evaluate("text => localStorage.setItem('boardmath-play', text)", text)
    visit(page, built, "play.html")
    at_rest(page)


def at_rest(page):
    page.wait_for_selector("[data-moves]:not([data-busy])")


def play(page, moves, seed=1, by_hints=False):
    page.evaluate(_PLAY, [seed, moves, by_hints])


def kept(page):
    return json.loads(page.evaluate("localStorage.getItem('boardmath-play')"))


def review_of(page, built, file):
    visit(page, built, "review.html")
    page.set_input_files("input[type=file]", file)
    page.wait_for_selector("[data-review=done], [role=alert]")


def saved_record(page):
    return json.loads(page.get_by_role("button", name="Save the record").evaluate(_SAVE))


def coach(page):
    expect(page.locator(".coach p:not([aria-busy])").first).to_be_visible()
    return page.locator(".coach")

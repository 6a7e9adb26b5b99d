"""Using the pages that play and review, as a player would."""

import json

from playwright.sync_api import expect

from tests.site.tables import tap

# A move at a time, as the tutor and the hints answer from a worker.
_PLAY = """async ([seed, moves, byHints]) => {
    const pick = (count) => (seed = (seed * 48271) % 2147483647) % count;
    const click = (control) => control?.dispatchEvent(new MouseEvent("click"));
    const all = (selector) => [...document.querySelectorAll(`main :is(${selector}):not(:disabled)`)];
    const named = (text) => all("button").find((each) => each.textContent === text);
    const made = () => Number(all("[data-moves]")[0].dataset.moves);
    const any = (controls, skips = 0) => controls[pick(controls.length * (1 + skips) || 1)];
    for (let taps = 0; made() < moves && !named("See the review"); taps++) {
        if (taps > 30 * moves) throw new Error("the game is stuck");
        for (const fault of all(".coach .fault, [role=alert]")) throw new Error(fault.textContent);
        const choices = all(".middle button, .turn button, .target, .place:has(.band .token)");
        if (byHints) click(named("Do that") ?? named("Hint"));
        else if (all("[data-view=trade]").length) {
            any(all(".view [type=checkbox]"), 1)?.dispatchEvent(new Event("change"));
            click(pick(6) ? any(all(".view button")) : named("Game"));
        } else click(named("Play mine") ?? any(all(".middle .main, .turn .main"), 1) ?? any(choices));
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

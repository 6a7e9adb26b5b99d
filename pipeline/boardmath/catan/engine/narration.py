"""Moves, trades and whole games in words."""

from collections.abc import Iterator, Sequence

from boardmath.catan.board.components import DEVELOPMENT_CARDS
from boardmath.catan.board.hands import Transfer, by_name, given_by
from boardmath.catan.board.island import Island, harbor_name
from boardmath.catan.board.terrain import RESOURCES
from boardmath.catan.engine import moves
from boardmath.catan.engine.actions import Action, action_of, site_named
from boardmath.catan.engine.moves import kind_of, more_of
from boardmath.catan.engine.umpire import Umpire
from boardmath.core.words import listed


def narrate(table: Umpire, entrants: Sequence[str], seed: int, number: int) -> Iterator[str]:
    table.game["is_logging"] = True
    outcome = table.play(1, seed, number)[0]
    names, log = [entrants[each] for each in outcome["entrant"][: len(entrants)]], table.log()
    table.start_from(table.setup, seed, number)
    what_comes_up = {moves.ROLL: range(13), moves.BUY_CARD: DEVELOPMENT_CARDS, moves.STEAL: RESOURCES}
    for move in log:
        words = action_in_words(table.setup.island, action_of(table.snapshot(), names, [move]))
        if results := what_comes_up.get(kind_of(move)):
            words += f" ({results[more_of(move)]})"
        if kind_of(move) != moves.END_TURN:
            yield f"{names[table.now['actor']]}: {words}"
        table.make(move)
    ending = "wins" if outcome["finished"] else "leads the unfinished game"
    yield f"{names[outcome['winner']]} {ending} with {outcome['points'][outcome['winner']]} points."


def place_in_words(action: Action) -> str:
    return f"{action['hex']} {action.get('corner') or action['side']}"


def site_in_words(island: Island, site: int) -> str:
    harbor = island.harbor_at.get(site)
    at_sea = f", {harbor_name(harbor)} harbor" if harbor else ""
    return f"{place_in_words(site_named(island, site))} ({island.describe(site)}{at_sea})"


def action_in_words(island: Island, action: Action) -> str:
    kind: str = action["action"]
    if "corner" in action:
        site = island.shape.corner(tuple(action["hex"]), action["corner"])
        return f"{kind.replace(' ', ' a ')} at {site_in_words(island, site)}"
    if "side" in action:
        return f"build a road at {place_in_words(action)}"
    if "give" in action:
        return f"trade {cards_in_words(action['give'])} to the bank for {cards_in_words(action['get'])}"
    if "transfers" in action:
        return f"offer: {trade_in_words([Transfer.model_validate(each) for each in action['transfers']])}"
    if kind == "move robber":
        return f"move the robber to {action['hex']}"
    if kind == "steal":
        return f"steal from {action['steal_from']}"
    what = action.get("resource") or cards_in_words(action.get("cards", {}))
    words = {"buy card": "buy a development card", "end turn": "end the turn", "play knight": "play a knight"}
    return words.get(kind, kind) + (f"{'' if kind == 'discard' else ' for'} {what}" if what else "")


def cards_in_words(cards: dict[str, int]) -> str:
    return listed(f"{count} {resource}" for resource, count in cards.items())


def trade_in_words(transfers: Sequence[Transfer]) -> str:
    giver, taker = transfers[0].giver, transfers[0].to
    given, returned = (cards_in_words(by_name(given_by(name, transfers))) for name in (giver, taker))
    return f"{giver} gives {given} to {taker} for {returned}"

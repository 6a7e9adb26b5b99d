"""Moves in the terms of a config, and then moves, trades and whole games in words."""

from collections.abc import Iterator, Sequence

from boardmath.catan.board.components import DEVELOPMENT_CARDS
from boardmath.catan.board.hands import Transfer, by_name, given_by
from boardmath.catan.board.island import Island, harbor_name
from boardmath.catan.board.terrain import RESOURCES
from boardmath.catan.engine import moves
from boardmath.catan.engine.cards import VICTORY_POINT, count, one, unpacked
from boardmath.catan.engine.moves import asked_in, given_in, kind_of, more_of, what_of
from boardmath.catan.engine.setups import Record, Setup
from boardmath.catan.engine.state import BEFORE_ROLL
from boardmath.catan.engine.umpire import Umpire
from boardmath.core.words import counted, listed
from boardmath.play.judge.phrases import Readers
from boardmath.play.steward import Action

_PLAIN = {
    moves.ROLL: "roll",
    moves.END_TURN: "end turn",
    moves.BUY_CARD: "buy card",
    moves.PLAY_KNIGHT: "play knight",
    moves.PLAY_ROAD_BUILDING: "play road building",
    moves.ACCEPT: "accept",
    moves.DECLINE: "decline",
}


def named(cards: int) -> dict[str, int]:
    return by_name(unpacked(cards))


def site_named(island: Island, site: int) -> Action:
    cell, corner = island.shape.address(site)
    return {"hex": list(cell), "corner": corner}


def path_named(island: Island, path: int) -> Action:
    cell, side = island.shape.path_address(island.shape.paths[path])
    return {"hex": list(cell), "side": side}


def action_of(setup: Setup, names: Sequence[str], plan: Sequence[int]) -> Action:
    """The first of some moves from this state. A robbery or a discard takes in all of them."""
    me, is_bank_trade = int(setup.state["actor"]), kind_of(plan[0]) == moves.BANK_TRADE
    rate = count(int(setup.state["players"][me]["rates"]), what_of(plan[0])) if is_bank_trade else 0
    return action_for(setup.island, names, me, rate, plan)


def action_for(island: Island, names: Sequence[str], me: int, rate: int, plan: Sequence[int]) -> Action:
    """`rate` is what the bank asks, if it is a trade with the bank."""
    move, kind, what = plan[0], kind_of(plan[0]), what_of(plan[0])
    if kind in _PLAIN:
        return {"action": _PLAIN[kind]}
    if kind == moves.ROAD:
        return {"action": "build road"} | path_named(island, what)
    if kind == moves.SETTLEMENT:
        return {"action": "build settlement"} | site_named(island, what)
    if kind == moves.CITY:
        return {"action": "build city"} | site_named(island, what)
    if kind == moves.BANK_TRADE:
        return {
            "action": "trade with bank",
            "give": named(rate * one(what)),
            "get": named(one(more_of(move))),
        }
    if kind == moves.DISCARD:
        return {"action": "discard", "cards": named(sum(one(what_of(each)) for each in plan))}
    if kind == moves.MOVE_ROBBER:
        victim = names[what_of(plan[1])] if len(plan) > 1 else None
        return {"action": "move robber", "hex": list(island.shape.cells[what]), "steal_from": victim}
    if kind == moves.PLAY_MONOPOLY:
        return {"action": "play monopoly", "resource": RESOURCES[what]}
    if kind == moves.PLAY_YEAR_OF_PLENTY:
        return {"action": "play year of plenty", "cards": named(more_of(move))}
    if kind == moves.STEAL:
        return {"action": "steal", "steal_from": names[what]}
    there = {"from": names[me], "to": names[what], "cards": named(given_in(move))}
    back = {"from": names[what], "to": names[me], "cards": named(asked_in(move))}
    return {"action": "offer", "transfers": [there, back]}


def narrate(table: Umpire, entrants: Sequence[str], seed: int, number: int) -> Iterator[str]:
    table.game["is_logging"] = True
    outcome = table.play(1, seed, number)[0]
    names, log = [entrants[each] for each in outcome["entrant"][: len(entrants)]], table.log()
    table.start_from(table.setup, seed, number)
    what_comes_up = {moves.ROLL: range(13), moves.BUY_CARD: DEVELOPMENT_CARDS, moves.STEAL: RESOURCES}
    turn = -1
    for move in log:
        words = action_in_words(table.setup.island, action_of(table.snapshot(), names, [move]))
        if results := what_comes_up.get(kind_of(move)):
            words += f" ({results[more_of(move)]})"
        if table.now["phase"] == BEFORE_ROLL and table.now["turns"] != turn:
            turn = int(table.now["turns"])
            yield f"Round {turn // len(names) + 1}, {names[table.now['mover']]}'s turn"
            yield from (
                f"  {name} has {_holdings(each)}"
                for name, each in zip(names, table.now["players"], strict=False)
            )
        if kind_of(move) != moves.END_TURN:
            yield f"{names[table.now['actor']]}: {words}"
        table.make(move)
    ending = "wins" if outcome["finished"] else "leads the unfinished game"
    yield f"{names[outcome['winner']]} {ending} with {outcome['points'][outcome['winner']]} points."


def _holdings(player: Record) -> str:
    cards = unpacked(player["cards"])
    kinds = zip(DEVELOPMENT_CARDS, cards, strict=True)
    held = [counted(n, f"{name.replace('_', ' ')} card") for name, n in kinds if n]
    hand, points = cards_in_words(named(player["hand"])), int(player["points"]) + cards[VICTORY_POINT]
    return "; ".join([counted(points, "point"), hand or "no resources", *[listed(held)] * bool(held)])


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
        tile, victim = island.tiles[island.shape.hex_at[tuple(action["hex"])]], action.get("steal_from")
        return f"move the robber to {action['hex']} ({tile})" + (
            f" and steal from {victim}" if victim else ""
        )
    if kind == "confirm trade":
        return f"trade with {action['with']}"
    if kind == "steal":
        return f"steal from {action['steal_from']}"
    what = action.get("resource") or cards_in_words(action.get("cards", {}))
    words = {"buy card": "buy a development card", "end turn": "end the turn", "play knight": "play a knight"}
    words |= {"roll": "roll the dice", "cancel trade": "call the trade off"}
    return words.get(kind, kind) + (f"{'' if kind == 'discard' else ' for'} {what}" if what else "")


def readers_for(island: Island) -> Readers:
    """For the facts in the judge's reasons."""
    return {
        "hex": lambda at: str(island.tiles[at]),
        "site": island.describe,
        "resource": RESOURCES.__getitem__,
        "resources": lambda cards: listed(named(cards)),
        "cards": lambda cards: cards_in_words(named(cards)),
    }


def cards_in_words(cards: dict[str, int]) -> str:
    return listed(f"{count} {resource}" for resource, count in cards.items())


def trade_in_words(transfers: Sequence[Transfer]) -> str:
    giver, taker = transfers[0].giver, transfers[0].to
    given, returned = (cards_in_words(by_name(given_by(name, transfers))) for name in (giver, taker))
    return f"{giver} gives {given} to {taker} for {returned}"

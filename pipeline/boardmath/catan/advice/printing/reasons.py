"""Why a move or a trade does what the judge found, in the game's terms. The facts are exact."""

from collections.abc import Iterator, Sequence

from boardmath.catan.advice.advice import AdvisedMove, CatanAdvice
from boardmath.catan.advice.scripts import Pick, after
from boardmath.catan.board.components import POINTS_TO_WIN, SAFE_HAND
from boardmath.catan.board.hands import Trade, by_name, given_by
from boardmath.catan.board.island import Island
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.actions import cards_in_words, named
from boardmath.catan.engine.cards import VICTORY_POINT, beyond, count, packed, size
from boardmath.catan.engine.moves import kind_of, what_of
from boardmath.catan.engine.rules.legal import cost_of
from boardmath.catan.engine.setups import Setup, members, players_in
from boardmath.core.words import counted, listed
from boardmath.play.judge.choices import DECIDED

NEAR = 3
"""A player within so many points of winning is said to be."""
_PURCHASES = {
    moves.CITY: "a city",
    moves.SETTLEMENT: "a settlement",
    moves.BUY_CARD: "a development card",
    moves.ROAD: "a road",
}
_AWARDS = {"longest_road": "Longest Road", "largest_army": "Largest Army"}


def for_move(advice: CatanAdvice, move: AdvisedMove) -> str:
    me, first = advice.at_hand, kind_of(move.script[0])
    if first in (moves.ACCEPT, moves.DECLINE):
        return _for_answer(advice, move)
    if advice.is_drafting:
        return for_opening(
            advice.setup.island, next(each.picks for each in advice.openings if each.seat == me)
        )
    if first == moves.MOVE_ROBBER:
        return _for_robbery(advice, move.script)
    if first == moves.ROLL:
        return (
            "no card is better played first"
            if advice.setup.state["players"][me]["cards"]
            else "the turn waits for it"
        )
    left = after(advice.setup, me, move.script)
    if left.state["phase"] == phases.OVER:
        return "it wins the game"
    if gains := list(_gains(advice, left, move.script)):
        return f"it {listed(gains)}"
    return _saving(left, me) or "nothing that the hand can buy does better"


def for_opening(island: Island, picks: Sequence[Pick]) -> str:
    kinds = {resource for site, _ in picks for resource in island.site_yields[site]}
    pips = sum(island.site_pips[site] for site, _ in picks)
    harbor = ", and a harbor" if any(site in island.harbor_at for site, _ in picks) else ""
    return f"the pair has {pips} pips, in {counted(len(kinds), 'resource')}{harbor}"


def _threat(advice: CatanAdvice, rival: int) -> str | None:
    needs, name, chances = POINTS_TO_WIN - advice.points[rival], advice.names[rival], advice.chances.main
    if 0 < needs <= NEAR:
        return f"{name} is {counted(needs, 'point')} from winning"
    rivals = (each for each in range(len(advice.names)) if each != advice.at_hand)
    return (
        f"{name} is the strongest rival"
        if rival == max(rivals, key=lambda each: chances[each].value)
        else None
    )


def _for_robbery(advice: CatanAdvice, script: Sequence[int]) -> str:
    island, at = advice.setup.island, what_of(script[0])
    players, corners = players_in(advice.setup, advice.names), set(island.shape.corners_of[at])
    hit = [me for me, each in enumerate(players) if me != advice.at_hand and corners & each.income.keys()]
    hit.sort(key=lambda me: -advice.chances.main[me].value)
    if not (hit and island.tiles[at].number):
        return (
            "it costs nothing there"
            if len(script) == 1
            else f"it takes a card from {advice.names[what_of(script[1])]}"
        )
    owners = listed(f"{advice.names[me]}'s" for me in hit)
    blocks = f"it blocks {owners} {island.tiles[at].terrain}"
    return f"{blocks}, and {threat}" if (threat := _threat(advice, hit[0])) else blocks


def _gains(advice: CatanAdvice, left: Setup, script: Sequence[int]) -> Iterator[str]:
    me, island, kinds = advice.at_hand, left.island, [kind_of(each) for each in script]
    was, now = (players_in(each, advice.names)[me] for each in (advice.setup, left))
    old, new = advice.setup.state["players"][me], left.state["players"][me]
    yield from (
        f"takes {name}" for key, name in _AWARDS.items() if left.state[key] == me != advice.setup.state[key]
    )
    if now.points > was.points:
        yield f"makes {now.points + count(int(new['cards']), VICTORY_POINT)} points"
    if pips := now.pips(island) - was.pips(island):
        yield f"adds {counted(pips, 'pip')} of income"
    if opened := members(new["ends"] & left.state["free"] & ~old["ends"]):
        yield f"opens a site on {island.describe(max(opened, key=island.site_pips.__getitem__))}"
    elif moves.ROAD in kinds and moves.SETTLEMENT not in kinds:
        yield (
            f"makes a road of {new['road_length']}"
            if new["road_length"] > old["road_length"]
            else "leads toward free sites"
        )
    if moves.PLAY_KNIGHT in kinds:
        robber = int(advice.setup.state["robber"])
        is_blocked = robber >= 0 and set(island.shape.corners_of[robber]) & was.income.keys()
        yield (
            f"drives the robber off {island.tiles[robber]}"
            if is_blocked
            else "moves the robber and steals a card"
        )
    if moves.PLAY_MONOPOLY in kinds:
        yield "takes every rival's cards of that kind"
    if moves.BUY_CARD in kinds:
        yield "may draw a knight or a point"
    if (
        size(int(old["hand"])) > SAFE_HAND >= size(int(new["hand"])) - 3 * (moves.BUY_CARD in kinds)
        and kinds[0] != moves.DISCARD
    ):
        yield "leaves a hand that a 7 can't halve"


def _wants(setup: Setup, me: int, hand: int) -> dict[int, int]:
    """The cards that a hand lacks for each purchase that the player has a place for."""
    state, player = setup.state, setup.state["players"][me]
    can = {
        moves.CITY: player["cities_left"] and (player["built"] & ~player["cities"]).any(),
        moves.SETTLEMENT: player["settlements_left"] and (player["ends"] & state["free"]).any(),
        moves.BUY_CARD: state["deck"],
        moves.ROAD: player["roads_left"],
    }
    return {kind: beyond(cost_of(kind), hand) for kind in _PURCHASES if can[kind]}


def _saving(setup: Setup, me: int) -> str | None:
    wants = _wants(setup, me, int(setup.state["players"][me]["hand"]))
    if not wants:
        return None
    kind = min(wants, key=lambda each: size(wants[each]) + (each in (moves.BUY_CARD, moves.ROAD)) * 1.5)
    short = cards_in_words(named(wants[kind]))
    return (
        f"the cards that are kept lack {short} for {_PURCHASES[kind]}"
        if short
        else f"the cards that are kept buy {_PURCHASES[kind]}"
    )


def _for_answer(advice: CatanAdvice, move: AdvisedMove) -> str:
    trade = advice.trades[what_of(move.script[0])]
    me, words = advice.at_hand, f"the trade {for_trade(advice, trade.trade)}"
    if trade.changes.verdicts[me] != "close":
        return words
    is_lost = advice.chances.main[me].value < DECIDED
    return (
        f"{words}. It is a close call{', and in a lost game the longer one is preferred' if is_lost else ''}"
    )


def for_trade(advice: CatanAdvice, trade: Trade) -> str:
    """The end of a sentence that starts with "It"."""
    pair, clauses, threats = (trade.transfers[0].giver, trade.transfers[0].to), [], []
    for name, other in (pair, pair[::-1]):
        me, gets = advice.names.index(name), given_by(other, trade.transfers)
        hand = int(advice.setup.state["players"][me]["hand"])
        before = _wants(advice.setup, me, hand)
        now = _wants(advice.setup, me, beyond(hand, packed(given_by(name, trade.transfers))) + packed(gets))
        if not advice.knows_hand(me):
            if name == advice.board.mover:
                clauses.append(f"gives {name} the {listed(by_name(gets))} that they probably need")
        elif bought := [kind for kind in now if before[kind] and not now[kind]]:
            clauses.append(f"lets {name} buy {_PURCHASES[bought[0]]}")
        elif nearer := [kind for kind in now if size(now[kind]) < size(before[kind])]:
            clauses.append(f"brings {name} nearer to {_PURCHASES[nearer[0]]}")
        elif lost := [kind for kind in now if size(now[kind]) > size(before[kind])]:
            clauses.append(f"sets {name} back from {_PURCHASES[lost[0]]}")
        if me != advice.at_hand and advice.points[me] >= POINTS_TO_WIN - NEAR:
            threats.append(f", and {_threat(advice, me)}")
    return (listed(clauses) or "completes no purchase that can be seen") + "".join(threats)

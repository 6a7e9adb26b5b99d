"""One position of a study: drawn from a simulated game, with its trade and its acquisitions played out."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from boardmath.core.intervals import cells
from boardmath.core.words import listed
from boardmath.monopoly.advice.economy import Economy
from boardmath.monopoly.advice.judge import PLAIN_GAMES, MonopolyJudge
from boardmath.monopoly.advice.standing import knockout, turns_covered
from boardmath.monopoly.engine.simulator import Simulator
from boardmath.monopoly.engine.state import Deal, GameState, solvent
from boardmath.monopoly.studies.tables.rows import Row
from boardmath.monopoly.studies.trades.appraiser import Appraiser, Sale
from boardmath.monopoly.studies.trades.config import TradeStudy
from boardmath.monopoly.studies.trades.trajectory import npv_fair, projector_of, stakes
from boardmath.play.judge.sitting import Figures

ATTEMPTS = 100
MOST_SALES_TRIED = 30
_GAMES_APART = 2**24


@dataclass(frozen=True)
class Sample:
    position: Row
    offers: list[Row]
    acquisitions: list[Row]


def samples(study: TradeStudy, numbers: range) -> list[Sample]:
    tables = {
        players: (
            Simulator(study.board, [study.drawn_with] * players),
            Simulator(study.board, [study.strategy] * players, study.max_rounds),
            Appraiser(MonopolyJudge(study.board, [study.strategy] * players, study.max_rounds)),
        )
        for players in set(study.players)
    }
    # Each table size serves two positions running, so that it is both fitted on and tested on.
    found = (_sample(study, n, *tables[study.players[(n - 1) // 2 % len(study.players)]]) for n in numbers)
    return [each for each in found if each]


def _sample(
    study: TradeStudy, number: int, drawing: Simulator, playing: Simulator, appraiser: Appraiser
) -> Sample | None:
    """The first of the number's games that has three players left, its full groups, and a trade to make."""
    projector, random = projector_of(appraiser.economy), np.random.default_rng([study.seed, number])
    for game in range(number * ATTEMPTS, (number + 1) * ATTEMPTS):
        rounds = int(random.integers(study.first_round, study.last_round + 1))
        state = drawing.state_after(None, rounds, seed=study.seed, game=game)
        if len(solvent(state)) < 3 or _full_groups(appraiser.economy, state) < study.full_groups:
            continue
        sales = list(_completing_sales(appraiser, state))
        for index in random.permutation(len(sales))[:MOST_SALES_TRIED]:
            sale = sales[index]
            price = npv_fair(projector, sale)
            if price is not None and projector.gains(state, sale.at(price))[sale.buyer] > 0:
                effort = study.side_games / PLAIN_GAMES
                appraiser.judge.put(
                    state, effort, study.seed, first_game=number * _GAMES_APART
                ).weigh_chances()
                label = {"study": study.name, "number": number, "seed": study.seed}
                offers = [label | row for row in _offers(study, appraiser, sale, price)]
                acquisitions = [label | row for row in _acquisitions(study, appraiser, state)]
                position = {"game": game, "round": rounds, "sample": "fit" if number % 2 else "test"}
                return Sample(label | position | _position(study, appraiser, playing), offers, acquisitions)
    return None


def _full_groups(economy: Economy, state: GameState) -> int:
    return sum(len(economy.full_groups(state, each)) for each in solvent(state))


def _completing_sales(appraiser: Appraiser, state: GameState) -> Iterator[Sale]:
    """The rest of a color group: for cash, or for the rest of one that the seller is collecting."""
    wants = []
    for streets in appraiser.economy.board.groups().values():
        holders = [each for each in solvent(state) if any(state.owners[at] == each for at in streets)]
        if len(holders) == 2 and all(state.owners[at] is not None for at in streets):
            for buyer, seller in (holders, holders[::-1]):
                deeds = {at: buyer for at in streets if state.owners[at] == seller}
                wants.append((buyer, seller, streets, deeds))
    for buyer, seller, streets, deeds in wants:
        returns = [back for b, s, other, back in wants if (b, s) == (seller, buyer) and other != streets]
        for back in [{}, *returns]:
            yield appraiser.open_sale(state, Deal(deeds | back), buyer, seller)


def _offers(study: TradeStudy, appraiser: Appraiser, sale: Sale, fair: int) -> Iterator[Row]:
    """The same deeds at three prices, so that the rules are also tried on offers that aren't fair."""
    effort = max(100, 8 / study.precision) / PLAIN_GAMES
    (changes,) = appraiser.judge.compare([sale.after(fair)], effort, study.precision, 1 << sale.seller)
    yield _offer(appraiser, sale, "npv-fair", fair, changes)
    list_price = sale.nearest(appraiser.list_gain(sale.state, sale.terms.deeds, sale.buyer))
    for pricing, price in (("list", list_price), ("all cash", sale.highest)):
        (changes,) = appraiser.changes([sale.at(price)], study.side_games / PLAIN_GAMES)
        yield _offer(appraiser, sale, pricing, price, changes)


def _offer(appraiser: Appraiser, sale: Sale, pricing: str, price: int, changes: Figures) -> Row:
    """Straight after its hearing, whose first line is the position."""
    economy, deeds = appraiser.economy, sale.terms.deeds
    gains = stakes(projector_of(economy).gains(sale.state, sale.at(price)), sale.seller, [sale.buyer])
    sold, bought = ([at for at in deeds if deeds[at] == taker] for taker in (sale.buyer, sale.seller))
    return {
        "pricing": pricing,
        "kind": "swap" if bought else "sale",
        "color_group": economy.streets[sold[0]].group,
        "gives": listed((economy.deeds[at].name for at in sold), most=len(sold)),
        "gets": listed((economy.deeds[at].name for at in bought), most=len(bought)) or None,
        "price": price,
        "acceptor_npv_gain": gains.own,
        "proposer_npv_gain": gains.proposer,
        "bystanders_npv_gain": gains.bystanders,
        **cells("acceptor_change", changes[sale.seller], "ci"),
        **cells("proposer_change", changes[sale.buyer], "proposer"),
        "games": changes.games,
        "unfinished": changes.unfinished,
        "unfinished_before": appraiser.judge.found(0).unfinished,
    }


def _acquisitions(study: TradeStudy, appraiser: Appraiser, state: GameState) -> Iterator[Row]:
    """Each set, bought at list prices by whoever has most of it, of those with the cash."""
    for deed_set in appraiser.economy.sets:
        owners = [state.owners[at] for at in deed_set.positions]
        if None in owners or len(set(owners)) == 1:
            continue
        for buyer in sorted(solvent(state), key=lambda each: -owners.count(each)):
            deal = appraiser.at_list_prices(state, deed_set.positions, buyer)
            after = appraiser.after(state, deal)
            if after.players[buyer].cash >= 0:
                (changes,) = appraiser.judge.compare([after], study.impact_games / PLAIN_GAMES)
                yield {
                    "color_group": deed_set.name,
                    "price": -deal.cash.get(buyer, 0),
                    "ept_gain": appraiser.reach.at_cash(after, buyer) - appraiser.reach.at_cash(state, buyer),
                    "win_change": changes[buyer].value,
                    "games": changes.games,
                    "unfinished": changes.unfinished,
                }
                break


def _position(study: TradeStudy, appraiser: Appraiser, playing: Simulator) -> Row:
    economy, docket, state = appraiser.economy, appraiser.judge.docket, appraiser.judge.state
    players, as_it_stands = solvent(state), appraiser.judge.chances().main
    # Some games are played to the end, for their length and their knockouts.
    count = -(-study.side_games // (1 if docket["ways"][0]["worth"] == PLAIN_GAMES else 5))
    endings = playing.play(state, count, seed=study.seed, first=docket["first_game"])
    rounds = max(1, round(float(endings["rounds"].mean())))
    leader = projector_of(economy).trajectory(state, rounds).leader
    poorest = min((each for each in players if each != leader), key=lambda each: state.players[each].cash)
    played, ept = knockout(endings["bankrupt_in"], leader, poorest), economy.ept(state, leader)
    return {
        "players": len(players),
        "full_groups": _full_groups(economy, state),
        "total_cash": sum(state.players[each].cash for each in players),
        **cells("leader_win_rate", as_it_stands[leader], "ci"),
        "knockout_estimate": turns_covered(state.players[poorest].cash, ept),
        "knockout_median": played.rounds[1] if played.chance.value >= 0.5 else None,
        "games": as_it_stands.games,
        "unfinished": as_it_stands.unfinished,
        "games_played": int(docket["games_played"]) + count,
    }

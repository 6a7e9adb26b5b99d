"""The clerk's tasks. After `LOOK`, the game's state is the sheet's, and its legal moves can be tapped."""

import numpy as np

from boardmath.catan.board.components import MAX_SITES
from boardmath.catan.clerk import checks
from boardmath.catan.clerk.following import follow
from boardmath.catan.clerk.ledger import CHECK_TRADE, FOLLOW, FORETELL, SHUFFLE
from boardmath.catan.engine import moves
from boardmath.catan.engine import state as phases
from boardmath.catan.engine.arranging import arrange
from boardmath.catan.engine.playing import choose, set_out
from boardmath.catan.engine.record import Game
from boardmath.catan.engine.rules.dice import robber_hexes, victims
from boardmath.catan.engine.rules.legal import add_places, list_moves
from boardmath.catan.engine.rules.turn import end_if_won, make
from boardmath.catan.engine.sheet import Tile
from boardmath.catan.engine.state import NOWHERE
from boardmath.catan.evaluator.network import evaluate
from boardmath.core.bits import copy_record
from boardmath.core.compiled import jitable, outlined
from boardmath.core.streams import below, branch


@outlined
def enter(game: Game) -> None:
    ledger = game.ledger
    ledger.refusal.count = ledger.lack.count = 0
    if ledger.task == SHUFFLE:
        _shuffle(game, np.uint64(ledger.seed))
    checks.check_sheet(game, ledger.refusal)
    if ledger.refusal.count:
        return
    if ledger.task == FOLLOW:
        follow(game, ledger.refusal)
        return
    arrange(game)
    if ledger.task == CHECK_TRADE:
        checks.check_trade(game, ledger.asker, ledger.moves[0], ledger.refusal)
        return
    if ledger.task == FORETELL:
        _foretell(game)
        return
    checks.follow_awards(game)
    arrange(game)
    checks.check_draft(game, ledger.lack)
    _list_places(game)


@jitable
def _foretell(game: Game) -> None:
    set_out(game, 0, 0, 0)
    while game.now.phase <= phases.FIRST_ROADS:
        make(game.island, game.now, choose(game), game.trail)
    evaluate(game, game.now, game.mind.scene, game.now.mover)
    for seat in range(game.island.seats):
        game.ledger.foretold[seat] = game.mind.scene.chances[seat]


@jitable
def _list_places(game: Game) -> None:
    """Whatever the hand can pay for. `now` gets the phase in which the turn stands."""
    island, state, ledger = game.island, game.now, game.ledger
    copy_record(state, game.start)
    end_if_won(island, state)
    for seat in range(island.seats):
        state.players[seat].hand += game.unknown_cards[seat]
    list_moves(island, state, game.legal)
    if phases.BEFORE_ROLL <= state.phase <= phases.BETWEEN_TURNS:
        game.legal.count = 0
        for kind in (moves.ROAD, moves.SETTLEMENT, moves.CITY, moves.BUY_CARD):
            add_places(state, state.players[state.actor], kind, game.legal)
    ledger.robber_hexes = robber_hexes(island, state)
    for at in range(island.hex_count):
        ledger.victims[at] = victims(island, state, at)


@jitable
def _shuffle(game: Game, key: np.uint64) -> None:
    """The hexes, tokens and harbors that the sheet has, until no number touches its like, and no 6 an 8."""
    sheet, count, drawn = game.sheet, game.island.hex_count, 0
    for each in range(sheet.harbor_count):
        mine, other = sheet.harbors[each], sheet.harbors[below(branch(~key, each), each + 1)]
        mine.kind, other.kind = other.kind, mine.kind
    while drawn == 0 or _has_clash(game):
        for each in range(2 * count):
            drawn += 1
            tile, swapped = (
                sheet.tiles[each % count],
                sheet.tiles[below(branch(key, drawn), each % count + 1)],
            )
            if each < count:
                tile.terrain, swapped.terrain = swapped.terrain, tile.terrain
            if each < count or (tile.number and swapped.number):
                tile.number, swapped.number = swapped.number, tile.number
    sheet.robber = NOWHERE
    for each in range(count - 1, -1, -1):
        sheet.robber = sheet.robber if sheet.tiles[each].number else each


@jitable
def _has_clash(game: Game) -> bool:
    for at in range(MAX_SITES):
        site, seen = game.island.sites[at], 0
        for each in range(site.hex_count):
            mark = _mark(game.sheet.tiles[site.hexes[each]])
            if seen & mark:
                return True
            seen |= mark
    return False


@jitable
def _mark(tile: Tile) -> int:
    return 1 << (6 if tile.number == 8 else tile.number) & ~1

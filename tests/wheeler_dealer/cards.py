"""Small random exchanges, odd ones included."""

import random

from boardmath.wheeler_dealer.exchange import Exchange


def random_exchange(seed):
    draw = random.Random(seed)
    lines = []
    for name in "ABCD"[: draw.randint(1, 4)]:
        fixed = {"investment": draw.randint(1, 6), "total_return": draw.randint(1, 15)}
        early = {"max_stake": draw.randint(2, 5), "payoff_multiple": draw.choice([0.5, 1.2, 2, 3.5])}
        wins_on = draw.sample(range(2, 6), draw.choice([0, 1, 2, 2, 3, 3, 4]))
        lines.append({"name": name, "wins_on": wins_on} | draw.choice([fixed, fixed, early]))
    return Exchange(
        name="random",
        dice=(2, 3),
        commodities=lines,
        turns=draw.randint(1, 9),
        compulsory=draw.random() < 0.6,
        last_ditch_minimum=draw.randint(0, 4),
        stake_step=draw.randint(1, 2),
        max_bankroll=draw.choice([1, 12, 40]),
        bankroll_step=draw.randint(1, 3),
        targets=[draw.randint(1, 25)],
    )

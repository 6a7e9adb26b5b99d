-- The site's cookbook page is made from this file, and the tests run every query in it.

-- ? Which tables should I start with?
SELECT question, name, method
FROM start_here
WHERE headline;

-- ? Which group pays back soonest with no houses, on each board?
SELECT board, arg_min(color_group, payback_turns) AS quickest, min(payback_turns) AS payback_turns
FROM monopoly.named_group_ept
WHERE jail_policy = 'leave' AND level = 'monopoly'
GROUP BY board ORDER BY board;

-- ? How long does each board take to play?
SELECT board, players, strategy, median_minutes, median_minutes_low, median_minutes_high, games, seed
FROM monopoly.named_board_play
ORDER BY median_minutes, board;

-- ? Where can one roll take me from Go?
SELECT to_state, probability
FROM monopoly.transitions
WHERE board = 'us-classic' AND jail_policy = 'leave' AND from_state = '00 Go'
ORDER BY probability DESC, to_state LIMIT 8;

-- ? Which Monopoly squares are landed on most?
SELECT square, per_roll
FROM monopoly.popular_squares
WHERE board = 'us-classic' AND jail_policy = 'leave'
ORDER BY popularity LIMIT 5;

-- ? What should I build with my groups and my cash?
SELECT cost, ept, buildings
FROM monopoly.best_build('us-classic', 'light blue+brown', 800)
WHERE jail_policy = 'leave';

-- ? In what order should I buy houses?
SELECT step, property, level, total_cost, total_ept
FROM monopoly.build_order
WHERE board = 'us-classic' AND jail_policy = 'leave' AND portfolio = 'orange+red'
ORDER BY step LIMIT 10;

-- ? Are the railroads worth it?
SELECT color_group, level, cost, ept, payback_turns
FROM monopoly.named_group_ept JOIN monopoly.named_boards USING (board)
LEFT JOIN (SELECT board, color_group, count(*) AS streets FROM monopoly.squares GROUP BY ALL) USING (board, color_group)
WHERE board = 'us-classic' AND jail_policy = 'leave' AND level IN ('4 owned', '2 owned', '3 houses')
  AND (level <> '3 houses' OR unlimited_houses OR 3 * streets <= houses)
ORDER BY payback_turns;

-- ? From where I stand, what might I hit next turn?
SELECT color_group, p_hit
FROM monopoly.next_turn_risk
WHERE board = 'us-classic' AND jail_policy = 'leave' AND square = 'Free Parking'
ORDER BY p_hit DESC LIMIT 5;

-- ? How do the dice change the time spent in jail?
SELECT dice, per_roll AS share_in_jail
FROM monopoly.landing JOIN monopoly.boards USING (board)
WHERE sweep = 'dice-and-jail' AND doubles_to_jail = 3 AND jail_turns = 3
  AND jail_policy = 'stay' AND in_jail
ORDER BY per_roll DESC;

-- ? What rents would make green pay back sooner?
SELECT property, rent, balanced_rent
FROM monopoly.rents_for_payback('us-classic', 'green', 25)
WHERE jail_policy = 'leave' AND level = '3 houses';

-- ? Where should I move the robber?
SELECT mover, resource, number, efficiency, steal_from
FROM catan.best_robber_hex
WHERE board = 'catan-beginner'
ORDER BY mover;

-- ? Which Catan board is fairest?
SELECT board, imbalance, best_site_pips
FROM catan.boards
WHERE board_set = 'catan-random'
ORDER BY imbalance, board LIMIT 5;

-- ? Which commodity should I back now?
SELECT commodity, stake, expected_profit, given_up
FROM wheeler_dealer.what_to_buy('alameda', 100000, 13)
LIMIT 5;

-- ? In how many ways can I pay this amount?
SELECT coin_set, ways
FROM puzzles.change_counts
WHERE amount = 200
ORDER BY ways_approx DESC, coin_set LIMIT 5;

-- ? Which published figures are wrong?
SELECT source, count(*) AS figures, min(figure) AS example
FROM meta.reproductions
WHERE status = 'corrected'
GROUP BY source ORDER BY figures DESC;

-- ? Which strategy wins?
SELECT player, win_rate, ci_low, ci_high, games, seed
FROM monopoly.tournament_wins
WHERE tournament = 'four-strategies'
ORDER BY win_rate DESC;

-- ? Who gains from this trade?
SELECT trade, player, win_change, ci_low, ci_high
FROM monopoly.trade_effects
WHERE game_position = 'split-orange'
ORDER BY trade, player;

# Orange pays back fastest on the classic board, and green and brown slowest. What would even them out?
type: monopoly-sweep
title: Rebalancing the fastest and the slowest groups
board: us-classic
vary:
  groups.orange.rent_percent: [70, 85, 100]
  groups.green.rent_percent: [100, 110, 125]
  groups.green.house_cost: [150, 175, 200]
  groups.brown.rent_percent: [100, 125, 150]
  squares.Boardwalk.price: [300, 400, 600]

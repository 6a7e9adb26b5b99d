type: mixing
title: Passing a third around three cups
unit: tablespoon
cups: {tea: 9, milk: 9, honey: 9}
rounds: 4
pours:
  - {from: tea, to: milk, share: 1/3}
  - {from: milk, to: honey, share: 1/3}
  - {from: honey, to: tea, share: 1/3}

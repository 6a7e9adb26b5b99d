# Four balls lie in two urns, and at each step one ball, chosen at random, changes urn.
# The count alternates between odd and even, so the chain has period 2.
type: markov-chain
title: Ehrenfest's urn
start: none
horizon: 20
transitions:  # balls in the first urn
  none: {one: 1}
  one: {none: 1/4, two: 3/4}
  two: {one: 1/2, three: 1/2}
  three: {two: 3/4, four: 1/4}
  four: {three: 1}

type: monopoly-board
extends: us-classic
title: Monopoly with four-sided dice (Project Euler 84)
note: >-
  The US board with the dice of Project Euler's problem 84. It is a puzzle, and was never an edition.
dice: [4, 4]

type: monopoly-board
extends: us-classic
title: Monopoly, US edition (from 2021)
note: >-
  Rules and cards are from rulebook copies and hobbyists' implementations, not from the publisher.
  The cards have the same effects as in 2008, but utility rent uses a fresh roll.
rules:
  utility_fresh_roll: true

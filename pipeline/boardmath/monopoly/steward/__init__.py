"""The steward runs a game a decision at a time.

The rules play a turn from its start to its end. So the steward keeps the game as the turn began, and a script
of all that has been answered and thrown since. It plays the turn again for each new answer, and notes the
first question that the script leaves open. What the rules do after that is thrown away.
"""

"""The judge, as far as it knows no game: it turns games played on from a position into figures and verdicts.

A *line* is a position with one thing changed, such as a move or a trade. A *trial* plays one line on one
game's dice. A *hearing* plays some lines on the same dice, and gives a *finding* for each. A *matter* is one
question, which takes one hearing after another. All but `sitting` is compiled into each game's engine.
"""

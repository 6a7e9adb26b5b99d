"""The steward runs a game a decision at a time. It makes each move that leaves its player no choice."""

"""The rulebook, a file a topic. Every function takes the game's record and changes it in place."""

"""The clerk keeps a game at a real table: told what happened, it applies the engine's rules."""

"""The engine, its rules and its strategies."""

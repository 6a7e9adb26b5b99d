"""An island and the pieces on it, as a config and as geometry."""

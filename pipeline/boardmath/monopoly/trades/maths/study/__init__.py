"""The study of many mid-game positions."""

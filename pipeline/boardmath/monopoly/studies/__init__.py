"""The research that fills tables. Advice doesn't depend on it."""

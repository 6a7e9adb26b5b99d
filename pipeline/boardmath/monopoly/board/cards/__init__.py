"""Cards in a designer's own words."""

"""The Dagster assets, checks, resources and sensor."""

"""Boards and commodity tables from CSV, TSV and Excel files."""

"""Tables and matrices from CSV, TSV and Excel files."""

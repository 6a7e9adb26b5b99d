"""The reports: charts, pages and Quarto."""

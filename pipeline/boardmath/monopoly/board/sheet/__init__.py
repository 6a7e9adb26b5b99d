"""A board from a spreadsheet: what its headings and cells mean."""

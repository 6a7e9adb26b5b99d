"""Writing a board as a new workbook, and writing its changes into the designer's own."""

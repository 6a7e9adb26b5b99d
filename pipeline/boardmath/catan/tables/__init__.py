"""The declarations of the `catan` tables, each with the code that makes its rows."""

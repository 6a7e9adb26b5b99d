"""What knows no game: dice, chains, intervals, compiling, and the declarations of configs and tables."""

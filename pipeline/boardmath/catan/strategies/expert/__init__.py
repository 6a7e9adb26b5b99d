"""The strategy that searches its own turn with the evaluator."""

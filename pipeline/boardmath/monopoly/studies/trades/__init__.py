"""The apparatus of "Efficient Frontier Trade Theory", and a study of its claims."""

"""Exact odds of production, the robber, cards and expansion."""

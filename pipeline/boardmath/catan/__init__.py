"""Catan: boards, the robber and expansion."""

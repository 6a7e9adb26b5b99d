"""Production, the robber and expansion."""

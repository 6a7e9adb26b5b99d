"""The trade article's figures and claims, beside ours."""

from hypothesis import HealthCheck, settings

# Property tests are seeded, so that a failure repeats, and have no deadline, as machines differ.
settings.register_profile(
    "boardmath", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("boardmath")

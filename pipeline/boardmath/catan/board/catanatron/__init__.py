"""Games that Catanatron saved as JSON, from its release 3.2.1 on."""

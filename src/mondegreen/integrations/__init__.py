"""Optional integrations. Each module imports its framework; this package imports none."""

"""The outside world, turned into core models."""

"""Gathering the evidence of a report."""

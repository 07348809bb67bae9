"""The analysis core. Every command gets its numbers here, so one question has one answer."""

"""From evidence to a page. No database, no network."""

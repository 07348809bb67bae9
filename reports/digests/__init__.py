"""Weekly digests: what changed, and the page that says so."""

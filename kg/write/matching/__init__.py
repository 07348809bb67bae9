"""Which records are one company: by their names, by all the evidence, and then in groups."""

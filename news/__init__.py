"""From articles to stories with a type, an importance and a tone, and on to a reputation."""

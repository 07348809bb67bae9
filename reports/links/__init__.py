"""The pages of connections, exposure, networks and deals: their tables, data and charts."""

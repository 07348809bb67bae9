// Keep the ids of Country nodes unique, and quick to find.
// writes
CREATE CONSTRAINT kgreport_country_id IF NOT EXISTS FOR (n:Country) REQUIRE n.id IS UNIQUE

// Keep the ids of City nodes unique, and quick to find.
// writes
CREATE CONSTRAINT kgreport_city_id IF NOT EXISTS FOR (n:City) REQUIRE n.id IS UNIQUE

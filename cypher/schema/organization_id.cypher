// Keep the ids of Organization nodes unique, and quick to find.
// writes
CREATE CONSTRAINT kgreport_organization_id IF NOT EXISTS FOR (n:Organization) REQUIRE n.id IS UNIQUE

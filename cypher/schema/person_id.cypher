// Keep the ids of Person nodes unique, and quick to find.
// writes
CREATE CONSTRAINT kgreport_person_id IF NOT EXISTS FOR (n:Person) REQUIRE n.id IS UNIQUE

// Keep the ids of IndustryCategory nodes unique, and quick to find.
// writes
CREATE CONSTRAINT kgreport_category_id IF NOT EXISTS FOR (n:IndustryCategory) REQUIRE n.id IS UNIQUE

// Keep the ids of Article nodes unique, and quick to find.
// writes
CREATE CONSTRAINT kgreport_article_id IF NOT EXISTS FOR (n:Article) REQUIRE n.id IS UNIQUE

// Find a company's latest articles without reading them all.
// writes
CREATE INDEX kgreport_mention IF NOT EXISTS FOR ()-[m:MENTIONS]-() ON (m.org, m.at)

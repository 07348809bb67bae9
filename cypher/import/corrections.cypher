// The user's corrections, the oldest first.
MATCH (correction:KgreportCorrection)
RETURN correction.content AS content ORDER BY correction.number

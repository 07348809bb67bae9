// Store the user's corrections, in the place of those that were stored.
// param contents: each as JSON, the oldest first, e.g. ["{}"]
// writes
CALL () { MATCH (old:KgreportCorrection) DELETE old }
UNWIND range(0, size($contents) - 1) AS number
CREATE (:KgreportCorrection {number: number, content: $contents[number]})

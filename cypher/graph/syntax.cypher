// The newest syntax that the reading queries use. A server that refuses this is too old for them.
WITH 'a' AS text
CALL (text) { RETURN normalize(text, NFKD) AS plain }
RETURN plain IS :: STRING AS is_text, COLLECT { RETURN toStringOrNull(text) } AS texts,
       COUNT { RETURN 1 } AS counted, EXISTS { RETURN 1 } AS found

// How many companies, supplier links and deals a graph has. The server keeps these counts.
CALL () { MATCH (o:Organization) RETURN count(o) AS companies }
CALL () { MATCH ()-[link:HAS_SUPPLIER]->() RETURN count(link) AS supplier_links }
CALL () { MATCH ()-[link:ACQUIRED]->() RETURN count(link) AS deals }
RETURN companies, supplier_links, deals

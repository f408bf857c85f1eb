MATCH (study:Study)
RETURN study {.*} AS study,
       CASE WHEN study.name = 'all' THEN COUNT { (:Patient) }
            ELSE COUNT { (study)-[:ENROLS]->() } END AS patients,
       CASE WHEN study.name = 'all' THEN COUNT { (:Note) }
            ELSE COUNT { (study)-[:INCLUDES]->() } END AS notes
ORDER BY study.name

MATCH (study:Study {name: $study})
RETURN study.unfinished AS unfinished, COLLECT {
  UNWIND range(0, size(coalesce(study.symptoms, [])) - 1) AS place
  RETURN {
    concepts: COLLECT { MATCH (c:Concept) WHERE study.symptoms[place] IN c.synonyms RETURN c.id },
    targets: COLLECT { MATCH (c:Concept) WHERE study.counts_as[place] IN c.synonyms RETURN c.id }
  }
} AS listed

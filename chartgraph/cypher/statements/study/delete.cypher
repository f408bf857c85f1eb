MATCH (study:Study {name: $study}) DETACH DELETE study

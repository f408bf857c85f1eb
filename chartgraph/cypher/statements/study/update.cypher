MATCH (study:Study {name: $study}) SET study += $properties

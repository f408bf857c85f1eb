"""Clinical notes as a Neo4j graph."""

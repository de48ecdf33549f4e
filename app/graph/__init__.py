"""Writing to Neo4j and reading from it."""

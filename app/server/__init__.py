"""The private Neo4j server of a project."""

"""Noun taxonomies from corpora and dictionaries, in Neo4j."""

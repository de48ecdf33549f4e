"""The type that a definition reads as, and the nouns that anchor each type."""

"""Files in: corpora, dictionaries, thesauri and ontologies."""

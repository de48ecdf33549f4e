"""From loaded sources to a draft: words, senses, candidates and weights."""

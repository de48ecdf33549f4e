"""The model that weighs all the evidence for a link, and chooses the sense of its hypernym."""

// Shows the new senses to readers.
MATCH (sense:Genus:NewSense)
SET sense:Sense
REMOVE sense:NewSense

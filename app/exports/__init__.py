"""Write the taxonomy in the formats of other tools."""

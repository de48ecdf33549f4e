"""From definitions and synsets to ranked senses."""

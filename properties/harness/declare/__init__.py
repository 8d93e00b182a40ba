"""How a user says what is claimed: claims, their settings and comparisons, and papers."""

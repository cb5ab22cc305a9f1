"""Picture and Choice in a live game: asking what the rider knew, and valuing what they did."""

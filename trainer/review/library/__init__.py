"""The folder of saved games, and whose each one is."""

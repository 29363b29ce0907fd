"""A puzzle and a player's marks in, a check or a hint out."""

"""Fine-tunes the shipped cell network on a user's labelled pictures and fonts. `tune` is the entry."""

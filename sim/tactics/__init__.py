"""What the AI decides, one behaviour to a function."""

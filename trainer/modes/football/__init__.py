"""The match, Outrider, the mode that plays any drill, and Situations."""

"""Motion studies: one situation from a real match, to look at closely and leave notes on."""

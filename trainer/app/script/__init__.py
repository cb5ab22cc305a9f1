"""`trainer script` and the `simulator` topic: a station ridden by a program."""

"""The footballer: one body and its moves, for the headset and the browser alike."""

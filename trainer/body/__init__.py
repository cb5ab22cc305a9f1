"""The footballer, his moves and the scenery, for the headset and the browser alike."""

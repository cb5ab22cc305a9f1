"""The person on the bike, as the devices and the `input` topic tell of them."""

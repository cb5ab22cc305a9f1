"""The bike: Bluetooth links, packet codecs and a simulated trainer."""

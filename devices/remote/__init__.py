"""Handlebar remotes that speak OpenBikeControl, over Bluetooth or on the network."""

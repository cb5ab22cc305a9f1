"""A headset's own browser, over the network. The socket itself is the web server's."""

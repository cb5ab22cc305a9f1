"""What will be played next, and with what. Reading the disk is another thread's work."""

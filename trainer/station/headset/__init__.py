"""What the station shows and lets a person feel in the headset."""

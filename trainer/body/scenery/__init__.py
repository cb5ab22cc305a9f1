"""All that stands still round a pitch, for the headset and the browser alike."""

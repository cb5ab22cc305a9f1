"""What a headset's browser is sent to draw: each scene, laid out as it is for OpenGL."""

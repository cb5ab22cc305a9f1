"""The WebSocket that carries a station's topics to browsers and back."""

"""A page's two-way link to its server: a WebSocket, or plain requests where that is refused."""

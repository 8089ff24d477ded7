"""Messages, and the conversations that hold them."""

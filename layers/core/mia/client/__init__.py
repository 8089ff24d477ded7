"""One interface to a space, whether it is on this machine or on a server."""

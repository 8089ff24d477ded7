"""A whole space as one file that people can read, and that Mia can import again."""

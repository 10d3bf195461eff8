"""The pure rules: reading a hints page, subtracting found words, and weighing what is left."""

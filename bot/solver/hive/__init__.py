"""One honeycomb, and the table of all of them."""

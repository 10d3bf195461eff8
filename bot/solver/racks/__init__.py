"""Finding the words that a rack of tiles can make, without a whole board."""

"""The daily position: a board and a rack for each server, and three tries at the top score."""

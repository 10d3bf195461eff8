"""What boards and play share: drawing a board, entering a move, advice, grades and reviews."""

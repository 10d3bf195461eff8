"""The words that some tiles make."""

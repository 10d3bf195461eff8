"""The screens and the wording that boards and play share."""

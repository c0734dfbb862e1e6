"""Parts that any kind of experiment can use."""

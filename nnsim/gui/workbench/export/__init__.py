"""Pictures, recordings and files to take away."""

"""The views under the explanation of a memory."""

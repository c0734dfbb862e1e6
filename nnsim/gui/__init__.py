"""The window. Importing this package loads no Qt, so that `launch` can explain a missing library."""

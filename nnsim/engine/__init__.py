"""The maths: numpy only, no files and no Qt."""

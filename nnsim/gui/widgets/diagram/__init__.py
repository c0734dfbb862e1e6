"""Neurons and links on a sheet that zooms and pans."""

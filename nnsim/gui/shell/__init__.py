"""The window and the frame that every workbench shares."""

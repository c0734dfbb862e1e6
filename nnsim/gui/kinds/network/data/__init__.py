"""The parts of the network workbench that are about data of the user's own."""

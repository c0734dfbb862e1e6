"""From a table to a trained network, honest figures and predictions."""

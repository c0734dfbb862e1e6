"""Where data meets a model: the proposal, cross-validation, predictions and the report."""

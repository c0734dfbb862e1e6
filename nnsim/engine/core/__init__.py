"""What every model shares: time, formulas, messages and samples."""

"""Formulas as a book prints them: `markup` says what to write, `boxes` draws it, `fitting` arranges it."""

"""Guides, presenting, quizzes and worksheets."""

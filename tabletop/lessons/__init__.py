"""Lessons: questions, answer checking and class pooling."""

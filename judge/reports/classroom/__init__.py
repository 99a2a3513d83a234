"""What a teacher and a class get: the gradebook, the staff report and the feedback."""

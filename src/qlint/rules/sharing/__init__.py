"""State and locks beside the queue."""

"""What is drawn over a picture of the village: the landmark that is rising, and all that moves."""

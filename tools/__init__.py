"""What only contributors run, from the checkout. The wheel leaves it out."""

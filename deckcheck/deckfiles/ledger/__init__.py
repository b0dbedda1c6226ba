"""Every line and cell of a file, what each was taken for, and the sweep of what is left."""

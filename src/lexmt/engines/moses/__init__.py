"""The same stages, run by the user's own Moses and GIZA++ or MGIZA."""

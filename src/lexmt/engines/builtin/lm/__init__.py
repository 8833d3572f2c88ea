"""N-gram language models: estimation, queries, and the ARPA format."""

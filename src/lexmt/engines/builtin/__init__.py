"""The built-in phrase-based engine. It sees word ids, and knows nothing of lexicons."""

"""Message catalogues, as corpora are read from them and as translations are filled into them."""

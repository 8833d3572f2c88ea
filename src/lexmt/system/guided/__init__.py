"""The strategy `guided`: the lexicon as translation options that the decoder chooses among."""

"""One reader for each kind of text: amounts, dates, names, words."""

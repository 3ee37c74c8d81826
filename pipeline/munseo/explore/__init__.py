"""Ways to look around a corpus: keyness, co-occurrence, likely compounds, concordance lines and a map."""

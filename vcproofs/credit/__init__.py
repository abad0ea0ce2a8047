"""Whether the writer did the work of a valid proof, or we did. It is read off the derivations."""

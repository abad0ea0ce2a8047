"""The search for derivations about sets, vectors and means, and for small models that refute a statement."""

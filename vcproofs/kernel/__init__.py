"""The kernel: theorems, the rules that make them, and the axioms. It checks, and never searches."""

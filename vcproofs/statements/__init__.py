"""What an exercise asks, as a goal for the kernel, and the check that a theorem meets it. No searcher is imported."""

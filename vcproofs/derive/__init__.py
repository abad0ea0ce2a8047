"""The search for derivations. None of it is trusted: what it finds is a theorem only once the kernel has checked it."""

"""What the words mean: architectures, parameters and statements. Trusted."""

"""The certificate format, the rules and the verdict. Trusted."""

"""Checked certificates as tables for a paper, a web page, and scripts for other systems."""

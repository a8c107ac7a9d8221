"""Users' files in; tables, reports and scripts out."""

"""Users' files: JSON, tables, validation, and safe writing."""

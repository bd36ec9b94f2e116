"""The bundled bots."""

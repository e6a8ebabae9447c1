"""Lints or repairs one file. Every front end comes through here."""

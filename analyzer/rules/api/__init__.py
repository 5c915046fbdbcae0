"""Invented API."""

"""Pipes: tiles that are never turned, and whose pipes must all meet."""

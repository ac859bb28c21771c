"""Users' strategies and local rules, compiled with checks."""

"""The version of Pentomata, which the build reads from here."""

VERSION = "0.1.0"

"""A bell, button and scoreboard controller for real Bunco tables."""

__version__ = "0.3.0"

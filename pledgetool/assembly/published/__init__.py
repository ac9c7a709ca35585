"""Stances from the tables that assemblies publish, alone or laid over their minutes."""

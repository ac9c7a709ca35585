"""Probabilistic soft logic: a rule file, grounded to a hinge-loss MRF and solved."""

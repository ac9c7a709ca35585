"""The models and experiments of Subramanian, Cohn and Baldwin (2019). Needs the `train` extra."""

"""The figures in "Deep Ordinal Regression for Pledge Specificity Prediction" (EMNLP 2019)."""

#: Table 2: for each level, its sentences, their percentage and their mean length in tokens.
TABLE_2 = {
    1: (8165, 67.00, 19.5),
    2: (423, 3.47, 22.0),
    3: (950, 7.80, 23.4),
    4: (300, 2.46, 24.6),
    5: (473, 3.88, 24.8),
    6: (901, 7.39, 25.2),
    7: (973, 7.99, 28.5),
}

#: Table 3: each model's MMAE and Spearman's rho.
TABLE_3: dict[str, tuple[float | None, float | None]] = {
    "majority": (3.0, None),
    "length": (None, 0.21),
    "speciteller": (None, 0.18),
    "bag-of-words": (2.05, 0.33),
    "l2": (1.83, 0.47),
    "classification": (2.17, 0.40),
    "l1": (1.99, 0.46),
    "categorical": (1.80, 0.48),
    "binomial": (1.78, 0.48),
    "poisson": (1.90, 0.41),
    "gaussian": (1.72, 0.49),
    "gaussian+context": (1.71, 0.49),
}

#: Figure 3's only figures in print: what EMD adds to Spearman's rho, by training ratio.
EMD_GAINS = {10: 0.10, 30: 0.06}

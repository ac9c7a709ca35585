"""The major topics of the Comparative Agendas Project."""

SUBJECTS = (
    "macroeconomics",
    "civil_rights",
    "health",
    "agriculture",
    "labor",
    "education",
    "environment",
    "energy",
    "immigration",
    "transportation",
    "law_and_crime",
    "social_welfare",
    "housing",
    "domestic_commerce",
    "defense",
    "technology",
    "foreign_trade",
    "international_affairs",
    "government_operations",
    "public_lands",
    "culture",
)
#: The label of a sentence that is about none of them. Results give null for it.
NO_SUBJECT = "none"

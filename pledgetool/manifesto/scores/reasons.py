"""Why a sentence has no score or theme."""

EMPTY = "empty"
UNSUPPORTED = "unsupported language"
#: The same, from a model that reads nothing else.
NOT_ENGLISH = "not English"

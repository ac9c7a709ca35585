"""The one shape of records and results."""

from typing import Any

Row = dict[str, Any]

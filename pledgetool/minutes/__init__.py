"""Minutes, rosters and vote tables: reading them, and running `stance` over them."""

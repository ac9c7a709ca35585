"""Turn the text of a session into typed facts. The entry point is `session.parse_session`."""

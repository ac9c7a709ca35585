"""From text records and documents to sentences."""

"""How politicians vote: from an assembly's minutes and tables to stances."""

"""What some words mean: a command, a name, a reply or a guess."""

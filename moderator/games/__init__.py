"""Pure rules: apply(state, move) and view(state, audience). Standard library only."""

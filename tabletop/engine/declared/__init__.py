"""All that `tt.State` works out from a game's declarations. None of it is compiled."""

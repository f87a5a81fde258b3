"""How Seemly's default model is made; recipes/run runs the steps in order."""

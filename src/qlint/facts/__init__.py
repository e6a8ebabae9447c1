"""The questions that rules ask of the model. A fact that two rules need lives here."""

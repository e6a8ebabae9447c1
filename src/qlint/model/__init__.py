"""Works out who does what to which queue, so that rules only have to ask."""

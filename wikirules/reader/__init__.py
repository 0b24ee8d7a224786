"""Japanese sentences about voting, read into claims. A sentence is read whole, or not at all."""

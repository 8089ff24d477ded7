"""The ledger: what was asserted, and the facts and profiles that follow from it."""

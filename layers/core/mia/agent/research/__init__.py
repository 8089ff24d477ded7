"""The goals of the research plan, which gathers evidence over several rounds of look-ups."""

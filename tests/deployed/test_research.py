"""Research over HTTP: in the local loop, and as states of the deployed machines."""

import pytest

from tests.support.research import CHAIN, OTHER_SUPPLIER, QUESTION, follow_chain


@pytest.mark.slow
def test_three_hops_are_cited_and_follow_the_middle_fact(site):
    client = site.client()
    others = site.model.structured
    site.model.structured = lambda seen: (
        {"conflicts": [], "gaps": []} if seen.schema == "Review" else others(seen)
    )
    site.model.responder = follow_chain

    def state(*facts):
        for subject, attribute, value in facts:
            client.post("/facts", subject=subject, attribute=attribute, value=value)
        client.settle()

    def cited(turn):
        return [hit["text"] for hit in turn["citations"]]

    state(*CHAIN, OTHER_SUPPLIER)
    turn = client.chat(QUESTION)
    assert cited(turn) == ["Pump P7, seal: Seal S2", "Seal S2, supplier: Orvel", "Orvel, base: Porto"]
    research = [*["iterator", "tool_callers"] * 3, "iterator", "consolidator"]
    assert turn["steps"] == ["recall", "think", "research", *research, "think", "verify", "reply"]

    state(("Seal S2", "supplier", "Tessary"))
    changed = ["Pump P7, seal: Seal S2", "Seal S2, supplier: Tessary", "Tessary, base: Ghent"]
    turn = client.chat(QUESTION)
    assert cited(turn) == changed
    assert turn["response"].endswith("The base of Tessary is Ghent [3].")

    turn = client.chat(QUESTION, conversation_id="other", plan="evidence")
    assert (turn["steps"], cited(turn)[:3]) == (["recall", *research, "evidence"], changed)
    (path,) = client.get("/graph/paths?source=Pump P7&target=Ghent")["paths"]
    assert path["facts"] == [hit["id"] for hit in turn["citations"][:3]]

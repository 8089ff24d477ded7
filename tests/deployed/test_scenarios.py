"""`mia doctor --stage NAME --scenarios`: on the deployed stack, and that a broken promise fails it."""

import re

import pytest

from mia.channels.cli import doctor
from mia.channels.doctor.scenarios import run_scenarios
from mia.erasure.eraser import Eraser
from mia.erasure.report import Erasure
from mia.memory.spaces.space import space_names
from tests.deployed.scenarios import citing
from tests.support.apis.embeddings import vector
from tests.support.cloud.sites import STAGE
from tests.support.commands import run as run
from tests.support.homes import WordEmbedder, fact, store
from tests.support.loopback import Answer
from tests.support.script import Call, Say
from tests.support.servers import start_server as start_server

pytestmark = pytest.mark.slow

SYNONYMS = {"automobile": "car parked", "physician": "medical clinic", "puppy": "dog barks"}


def as_a_model_would(seen):
    message = seen.last_user.rstrip()
    if not seen.results and (said := re.search(r"My bank is (\w+)(?=\.$)", message)):
        return Call(store(fact("bank", said[1], said[0])))
    for question, word in (("What is my bank?", "Tessary"), ("What is Runa's nickname?", "Zorblek")):
        if message.endswith(question):
            return citing(word, f"It is {word}.")
    return Say("Very well.")


def knowing_synonyms(call):
    text = call.json.get("inputText") if call.server == "bedrock" else None
    return Answer({"embedding": vector(SYNONYMS[text])}) if text in SYNONYMS else None


def by_status(findings):
    return {
        status: {each["part"]: each["detail"] for each in findings if each["status"] == status}
        for status in ("ok", "failed", "skipped")
    }


@pytest.mark.soak
def test_every_scenario_holds_on_the_deployed_stack_and_leaves_nothing(aws_site, gateway_url, run):
    aws_site.model.responder, spaces = as_a_model_would, space_names(aws_site.home.stores)
    with aws_site.intercepting(knowing_synonyms):
        found = by_status(run("doctor", "--stage", STAGE, "--scenarios", "--json")["items"])
    assert (list(found["skipped"]), list(found["ok"])[-1]) == (["web search"], "forgotten is gone")
    assert space_names(aws_site.home.stores) == spaces
    for space in ("_doctor-1", "_doctor-2"):
        assert list(aws_site.home.runtime(space).memory.loader.refs()) == []


def test_broken_promises_fail_and_the_others_still_run(start_server, model_server, monkeypatch):
    model_server.responder = lambda seen: Say("Your bank is Orvel.")
    model_server.structured = lambda seen: "Fine." if seen.schema == "Judgement" else {"facts": []}
    monkeypatch.setattr(Eraser, "facts", lambda self, ids: Erasure(status="gone"))
    monkeypatch.setattr(Eraser, "conversation", lambda self, id: Erasure(status="gone"))
    settings = model_server.settings("compatible") | {"judge_model": "compatible:any"}
    home, _ = start_server(embedder=WordEmbedder(), **settings)

    found = by_status([each.model_dump() for each in run_scenarios(home)])

    assert list(found["failed"]) == [
        *("the newest fact wins", "the judge reads replies", "search finds by meaning"),
        *("ids pass the gateway", "forgotten is gone"),
    ], found
    assert found["failed"]["forgotten is gone"].endswith("in an export and the files and search.")
    assert len(found["ok"]) == 5


def test_scenarios_need_a_stage_whose_parts_work(run, start_server, model_server, monkeypatch):
    assert "needs --stage" in run("doctor", "--scenarios", code=1).err
    home, _ = start_server(**model_server.settings("compatible"))  # its script is empty
    monkeypatch.setattr(doctor, "deployed_home", {"prod": home}.get)
    assert run("doctor", "--stage", "prod", "--scenarios", "--json", code=1)["items"][-1]["part"] == "tidying"

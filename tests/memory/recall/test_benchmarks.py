import json
from functools import partial

import pytest

from benchmarks import answers, locomo, recall
from benchmarks.newcomers import __main__ as newcomers
from benchmarks.spaces import filled
from tests.support.homes import WordEmbedder

SAMPLE = {
    "sample_id": "one",
    "conversation": {
        "session_1_date_time": "1:56 pm on 8 May, 2023",
        "session_1": [
            {"speaker": "Ilse", "dia_id": "D1:1", "text": "I play oboe", "blip_caption": "a reed"},
        ],
        "session_2_date_time": "9:00 am on 9 May, 2023",
        "session_2": [{"speaker": "Bram", "dia_id": "D2:1", "text": "Lovely."}],
    },
    "qa": [
        {"question": "What does Ilse play?", "answer": "oboe", "evidence": ["D1:1; D2:1"], "category": 4},
        {"question": "Where is Bram's boat?", "answer": "Oslo", "evidence": ["D9:9"], "category": 1},
        {"question": "What is Bram's horse called?", "evidence": ["D1:1"], "category": 5},
    ],
}


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "data.json"
    path.write_text(json.dumps([SAMPLE]))
    return path


def test_recall_is_the_share_of_existing_evidence_that_is_found(data):
    (sample,) = locomo.read(data)
    assert sample.messages[0]["text"] == "I play oboe [shared a reed]"
    scores = recall.Scores([sample])
    with filled(sample.messages, WordEmbedder()) as mia:
        scores.measure("Mia", sample, partial(recall.messages, mia))
    assert scores.means() == {"Mia": {"all": 0.5, "tuned on": 0.5, "single-hop": 0.5}}


def test_each_newcomer_starts_with_an_empty_memory(tmp_path, capsys):
    told, asked = ({"say": each, "expect": ""} for each in ("I live in Leeds", "Where do I live?"))
    (tmp_path / "set.json").write_text(json.dumps([[told, asked], [asked]]))
    newcomers.main([str(tmp_path / "set.json")])
    first, second = capsys.readouterr().out.split("## 2.1")
    assert ("Leeds [1]" in first, "Leeds" in second) == (True, False)


def test_answers_are_graded_and_declining_is_right_only_when_unanswerable(
    data, tmp_path, model_server, monkeypatch
):
    monkeypatch.setenv("MIA_BASE_URL", model_server.settings("compatible")["base_url"])
    model_server.structured = lambda seen: {
        "declines": "don't know" in seen.text.partition('"reply"')[2],
        "agrees": "oboe" in seen.text.partition('"reply"')[2],
    }
    answers.main([str(data), "--grader", "compatible:grader", "--json", str(tmp_path / "out.json")])
    right = {name: row["right"] for name, row in json.loads((tmp_path / "out.json").read_text()).items()}
    assert right == {"single-hop": 1, "multi-hop": 0, "all answerable": 0.5, "unanswerable": 1}

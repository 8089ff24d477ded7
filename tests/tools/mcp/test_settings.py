"""MIA_MCP_SERVERS, here and in deploy.toml."""

import json

import pytest

from infra.config import load_config
from mia.errors import InvalidInput
from mia.tools.mcp.servers import read_servers
from tests.support.parts import listed

URL = "https://plm.invalid/mcp"


def deployed(folder, server):
    (folder / "mcp.json").write_text(listed(plm=server))
    (folder / "deploy.toml").write_text('[settings]\nMIA_MCP_SERVERS = "mcp.json"')
    variables, _ = load_config("test", folder / "deploy.toml").resolve([])
    return json.loads(variables["MIA_MCP_SERVERS"])["mcpServers"]


def test_another_client_s_file_is_read(tmp_path):
    text = listed(
        plm={"type": "http", "url": URL, "autoApprove": ["x"]},
        old={"type": "sse", "url": URL, "disabled": True},
    )
    (tmp_path / "mcp.json").write_text(text, encoding="utf-8-sig")
    assert [(name, each.url, each.allowed_tools) for name, each in read_servers("mcp.json").items()] == [
        ("plm", URL, None)
    ]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("missing-quince.json", "neither JSON nor a file"),
        ('{"mcpServers": {"plm": {"url": "quince', "Invalid JSON"),
        ('{"servers": {"quince": {}}}', "mcpServers: Field required"),
        (listed(plm={"env": {"KEY": "quince"}}), "plm: needs either a url or a command"),
        (listed(plm={"url": "quince"}), "must begin with http"),
        (listed(plm={"url": URL, "type": "sse"}), "plm.type"),
        (listed(plm={"url": URL, "headers": ["quince"]}), "plm.headers"),
    ],
)
def test_a_wrong_list_is_refused_at_start_without_being_quoted(run, setting, expected):
    error = " ".join(run("facts", code=1, MIA_MCP_SERVERS=setting).err.split())
    assert ("MIA_MCP_SERVERS" in error, expected in error, "quince" in error) == (True, True, False)


def test_a_deployment_gets_the_list_with_its_variables_unfilled(tmp_path, monkeypatch):
    monkeypatch.setenv("PLM_TOKEN", "quince")
    server = {"url": URL, "headers": {"Authorization": "Bearer ${PLM_TOKEN}"}}
    assert deployed(tmp_path, server | {"note": "quince", "allowedTools": []}) == {
        "plm": server | {"allowed_tools": []}
    }


@pytest.mark.parametrize(
    ("server", "expected"),
    [
        ({"command": "plm"}, "AWS can't run"),
        ({"url": URL, "headers": {"Authorization": "Bearer quince"}}, "would show in the template"),
        ({"url": URL, "headers": {"X-Key": "${KEY:-quince}"}}, "would show in the template"),
        ({"url": f"{URL}?key=quince"}, "would show in the template"),
        ({"url": "https://ilse:quince@plm.invalid"}, "would show in the template"),
    ],
)
def test_a_deployment_refuses_programs_and_written_credentials(tmp_path, server, expected):
    with pytest.raises(InvalidInput, match=expected) as refusal:
        deployed(tmp_path, server)
    assert "quince" not in str(refusal.value)

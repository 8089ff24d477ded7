"""The app's manifest, which tells Slack what Mia needs."""

from typing import Any

SCOPES = (
    *("app_mentions:read", "im:history", "commands"),  # to hear
    *("chat:write", "reactions:write"),  # to answer
    *("channels:history", "groups:history", "mpim:history"),  # to read a thread
    *("channels:read", "groups:read", "mpim:read", "users:read"),  # to know who is there
)


def manifest(url: str | None) -> dict[str, Any]:
    """For Socket Mode, unless there is an address for Slack to call."""

    def address(field: str, path: str) -> dict[str, str]:
        return {field: f"{url.rstrip('/')}/slack/{path}"} if url else {}

    command = {
        "command": "/mia",
        "description": "Ask Mia, see what it remembers, or have it forget",
        "usage_hint": "QUESTION | memory [WORDS] | forget WORDS | help",
        "should_escape": True,
    }
    return {
        "display_information": {
            "name": "Mia",
            "description": "An assistant with a memory that can be trusted",
        },
        "features": {
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
            "bot_user": {"display_name": "Mia", "always_online": True},
            "slash_commands": [command | address("url", "commands")],
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {
                "bot_events": ["app_mention", "message.im"],
                **address("request_url", "events"),
            },
            "interactivity": {"is_enabled": True, **address("request_url", "commands")},
            "socket_mode_enabled": not url,
            "org_deploy_enabled": False,
            "token_rotation_enabled": False,
        },
    }

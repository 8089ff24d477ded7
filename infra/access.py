"""Who may do what. A function that learns to use another port gets it here."""

from aws_cdk import ArnFormat, Stack
from aws_cdk import aws_iam as iam

from infra import bedrock
from infra.common import allow
from mia.settings import Settings

_ANY_REGION = "An inference profile picks the region in which its model runs."

ACCESS = {
    "table": ("api", "mcp", "slack", "chat", "tools", "verify", "extract", "index", "deliver"),
    "secret": ("api", "mcp", "slack", "chat", "tools", "verify", "extract", "index", "deliver"),
    "read files": ("api", "mcp", "chat", "tools", "verify", "index", "deliver"),
    "write files": ("api", "mcp", "tools", "index"),
    "delete files": ("api", "mcp", "chat", "tools", "index", "deliver"),
    "search": ("api", "mcp", "chat", "tools", "deliver"),
    "index": ("index",),
    "chat model": ("chat", "extract"),
    "judge": ("chat", "verify", "tools", "extract"),
    "tasks": ("api",),  # a chat front end's requests for titles, which are no turns
    "embeddings": ("api", "mcp", "chat", "tools", "index"),
    "start turns": ("api", "index", "deliver"),
}


def holders(roles: dict[str, iam.Role], access: str) -> list[iam.Role]:
    return [roles[name] for name in ACCESS[access]]


def grant_models(stack: Stack, roles: dict[str, iam.Role], settings: Settings) -> None:
    # Bedrock checks a call against its project as well as its model.
    project = stack.format_arn(service="bedrock", resource="project", resource_name="default")
    for access, name in {
        "chat model": settings.model,
        "judge": settings.judge or "",
        "tasks": settings.judge or settings.model,
        "embeddings": settings.embeddings,
    }.items():
        provider, _, model = name.partition(":")
        # These two also cover Converse and ConverseStream.
        streaming = [] if access == "embeddings" else ["bedrock:InvokeModelWithResponseStream"]
        for role in holders(roles, access) if provider == "bedrock" else ():
            allow(
                role,
                ["bedrock:InvokeModel", *streaming],
                project,
                *_bedrock_arns(stack, model),
                wildcard=_ANY_REGION,
            )


def grant_secret(stack: Stack, roles: dict[str, iam.Role], name: str) -> None:
    arn = stack.format_arn(
        service="secretsmanager",
        resource="secret",
        resource_name=f"{name}-??????",  # Secrets Manager adds six characters to the name
        arn_format=ArnFormat.COLON_RESOURCE_NAME,
    )
    for role in holders(roles, "secret"):
        allow(role, ["secretsmanager:GetSecretValue"], arn)


def _bedrock_arns(stack: Stack, model: str) -> list[str]:
    def foundation(name: str, region: str) -> str:
        return f"arn:{stack.partition}:bedrock:{region}::foundation-model/{name}"

    name = bedrock.foundation_model(model) or "anthropic.*"  # an application's profile is taken for Claude
    if model.startswith("arn:"):
        return [model, foundation(name, "*")]
    if not bedrock.is_profile(model):
        return [foundation(model, stack.region)]
    profile = stack.format_arn(service="bedrock", resource="inference-profile", resource_name=model)
    return [profile, foundation(name, "*")]

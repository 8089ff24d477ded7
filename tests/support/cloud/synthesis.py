"""Synthesizes the stack as `make deploy` would, with layers built for this machine."""

import json
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pytest

from infra.bundle import HOST, build
from infra.config import ROOT, Config


@dataclass(eq=False)
class Synthesized:
    template: dict
    assets: dict[str, Path]
    """The folder behind each key in the assets bucket."""
    findings: list[str] | None
    """What cdk-nag objects to, if it was asked."""

    def resources(self, type):
        resources = self.template["Resources"].items()
        return {id: each for id, each in resources if each["Type"] == f"AWS::{type}"}

    def properties(self, type):
        return [each.get("Properties", {}) for each in self.resources(type).values()]

    @cached_property
    def functions(self):
        return {each["Handler"].split(".")[1]: each for each in self.properties("Lambda::Function")}


def synthesize(config, bundle, secret_names=(), *, nag=True, **options):
    from aws_cdk import App
    from cdk_nag import AwsSolutionsChecks

    from infra.stack import MiaStack

    context = json.loads((ROOT / "cdk.json").read_text())["context"]
    with tempfile.TemporaryDirectory() as folder:
        app = App(outdir=folder, context=context | {"aws:cdk:disable-asset-staging": True})
        MiaStack(app, config, bundle, secret_names=secret_names, **options)
        findings = None
        if nag:
            findings = [each.rule_name for each in AwsSolutionsChecks(app).validate_scope(app).violations]
        app.synth()
        template, manifest = (
            json.loads(Path(folder, f"{config.name}.{kind}.json").read_text())
            for kind in ("template", "assets")
        )
        assets = {
            destination["objectKey"]: Path(folder, file["source"]["path"]).resolve()
            for file in manifest["files"].values()
            for destination in file["destinations"].values()
            if file["source"]["packaging"] == "zip"
        }
    return Synthesized(template, assets, findings)


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    return build(Config(stage="test"), tmp_path_factory.mktemp("bundle"), HOST)


@pytest.fixture(scope="session")
def default_stack(bundle):
    return synthesize(Config(stage="test"), bundle)


@pytest.fixture(scope="session")
def domain_stack(bundle):
    return synthesize(Config(stage="test", search={"kind": "domain"}), bundle)

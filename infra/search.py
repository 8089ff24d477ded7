"""The search index. It can be rebuilt from the table and the bucket, so it goes with the stack."""

import json
from typing import Literal

from aws_cdk import RemovalPolicy
from aws_cdk import aws_iam as iam
from aws_cdk import aws_opensearchserverless as aoss
from aws_cdk import aws_opensearchservice as opensearch
from constructs import Construct

from infra.common import acknowledge, allow
from infra.config import Config, Domain, Existing, Serverless

_READ = ["aoss:ReadDocument"]
_WRITE = [*_READ, "aoss:WriteDocument", "aoss:CreateIndex", "aoss:UpdateIndex"]


class Search(Construct):
    endpoint: str
    service: Literal["aoss", "es", "none"]

    def __init__(self, scope: Construct, id: str, config: Config) -> None:
        super().__init__(scope, id)
        self.index = self._name = config.name
        self._collection = config.name
        match config.search:
            case Serverless() as choice:
                self._serverless(choice)
            case Domain() as choice:
                self._domain(choice)
            case Existing() as choice:
                self.endpoint, self._arn = choice.endpoint, choice.arn or ""
                self.service = "aoss" if choice.collection else "es" if choice.arn else "none"
                self._collection = choice.collection or ""

    def grant(self, readers: list[iam.Role], writers: list[iam.Role]) -> None:
        if self.service == "es":
            # POST both reads and writes, so the path tells them apart.
            index = f"{self._arn}/{self.index}"
            for role in (*readers, *writers):
                allow(role, ["es:ESHttpPost"], f"{index}/_msearch")
            for role in writers:
                allow(role, ["es:ESHttpPost"], f"{index}/_mget", f"{index}/_bulk")
                allow(role, ["es:ESHttpPut"], index, f"{index}/_mapping")
        elif self.service == "aoss":
            for role in (*readers, *writers):
                allow(role, ["aoss:APIAccessAll"], self._arn)
            # IAM only lets a request reach the collection. The data access policy says what it may do.
            rules = [
                self._rule(_READ, [role.role_arn for role in readers]),
                self._rule(_WRITE, [role.role_arn for role in writers]),
            ]
            aoss.CfnAccessPolicy(self, "Access", name=self._name, type="data", policy=json.dumps(rules))

    def _rule(self, permissions: list[str], principals: list[str]) -> dict[str, object]:
        resource = f"index/{self._collection}/{self.index}"
        rule = {"ResourceType": "index", "Resource": [resource], "Permission": permissions}
        return {"Rules": [rule], "Principal": principals}

    def _serverless(self, choice: Serverless) -> None:
        name = self._name
        rules = {"Rules": [{"ResourceType": "collection", "Resource": [f"collection/{name}"]}]}
        encryption = aoss.CfnSecurityPolicy(
            self, "Encryption", name=name, type="encryption", policy=json.dumps(rules | {"AWSOwnedKey": True})
        )
        # Public as DynamoDB is: every request must be signed. A VPC endpoint would bill by the hour.
        network = aoss.CfnSecurityPolicy(
            self, "Network", name=name, type="network", policy=json.dumps([rules | {"AllowFromPublic": True}])
        )
        group = aoss.CfnCollectionGroup(
            self,
            "Group",
            name=name,
            generation="NEXTGEN",  # the default, Classic, never scales to zero
            standby_replicas="ENABLED",
            capacity_limits=aoss.CfnCollectionGroup.CapacityLimitsProperty(
                min_indexing_capacity_in_ocu=0,
                min_search_capacity_in_ocu=0,
                max_indexing_capacity_in_ocu=choice.max_ocus,
                max_search_capacity_in_ocu=choice.max_ocus,
            ),
        )
        collection = aoss.CfnCollection(
            self, "Collection", name=name, type="VECTORSEARCH", collection_group_name=name
        )
        collection.node.add_dependency(encryption, network, group)
        self.endpoint, self._arn = collection.attr_collection_endpoint, collection.attr_arn
        self.service = "aoss"

    def _domain(self, choice: Domain) -> None:
        domain = opensearch.Domain(
            self,
            "Domain",
            version=opensearch.EngineVersion.OPENSEARCH_3_5,
            capacity=opensearch.CapacityConfig(
                data_node_instance_type=choice.instance,
                data_nodes=choice.nodes,
                multi_az_with_standby_enabled=False,
            ),
            zone_awareness=opensearch.ZoneAwarenessConfig(enabled=choice.nodes > 1),
            ebs=opensearch.EbsOptions(volume_size=choice.disk_gb),
            encryption_at_rest=opensearch.EncryptionAtRestOptions(enabled=True),
            node_to_node_encryption=True,
            enforce_https=True,
            tls_security_policy=opensearch.TLSSecurityPolicy.TLS_1_2_PFS,
            removal_policy=RemovalPolicy.DESTROY,
        )
        for rule, reason in {
            "OS1": "Requests must be signed. In a VPC the functions would need a NAT, billed hourly.",
            "OS3": "Lambda's addresses are not fixed; IAM alone admits a caller.",
            "OS4": "The index is a copy, and recall goes on without it; masters would triple its price.",
            "OS5": "The domain has no resource policy, so it refuses whoever IAM has not allowed.",
            "OS7": "One node is the owner's choice; more are spread over two zones.",
            "OS9[LogExport::SEARCH_SLOW_LOGS]": "Slow logs quote what users searched for.",
            "OS9[LogExport::INDEX_SLOW_LOGS]": "Slow logs quote what users said.",
        }.items():
            acknowledge(domain, rule, reason)
        self.endpoint, self._arn, self.service = f"https://{domain.domain_endpoint}", domain.domain_arn, "es"

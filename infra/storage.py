"""The table and the bucket. They hold the primary data, and outlive the stack."""

from aws_cdk import Duration, RemovalPolicy
from aws_cdk import aws_dynamodb as dynamodb
from aws_cdk import aws_iam as iam
from aws_cdk import aws_s3 as s3
from constructs import Construct

from infra.common import acknowledge, allow
from infra.config import Data
from mia.stores.aws import schema

RECOVERY_DAYS = 35
"""How far back the table can be restored. Replaced files are kept as long."""


class Storage(Construct):
    def __init__(self, scope: Construct, id: str, existing: Data) -> None:
        super().__init__(scope, id)
        self.table = self._adopt(existing.table_stream) if existing.table_stream else self._table()
        self.bucket = (
            s3.Bucket.from_bucket_name(self, "Bucket", existing.bucket) if existing.bucket else self._bucket()
        )

    def grant_table(self, role: iam.Role) -> None:
        actions = ["BatchGetItem", "Query", "PutItem", "DeleteItem", "ConditionCheckItem"]
        allow(role, [f"dynamodb:{action}" for action in actions], self.table.table_arn)

    def grant_due(self, role: iam.Role) -> None:
        allow(role, ["dynamodb:Query"], f"{self.table.table_arn}/index/{schema.DUE_INDEX}")

    def grant_read_files(self, role: iam.Role) -> None:
        self._allow_on_files(role, "s3:GetObject")
        allow(role, ["s3:ListBucket"], self.bucket.bucket_arn)  # without it, a missing file is a 403

    def grant_write_files(self, role: iam.Role) -> None:
        self._allow_on_files(role, "s3:PutObject")

    def grant_delete_files(self, role: iam.Role) -> None:
        self._allow_on_files(role, "s3:DeleteObject")  # DeleteObjects asks for it even with versions
        self._allow_on_files(role, "s3:DeleteObjectVersion")
        allow(role, ["s3:ListBucketVersions"], self.bucket.bucket_arn)

    def _allow_on_files(self, role: iam.Role, action: str) -> None:
        files = self.bucket.arn_for_objects(f"{schema.SPACES_PREFIX}*")
        allow(role, [action], files, wildcard="Users name their notes, and one function serves every space.")

    def _adopt(self, stream_arn: str) -> dynamodb.ITable:
        table_arn = stream_arn.partition("/stream/")[0]
        return dynamodb.Table.from_table_attributes(
            self, "Table", table_arn=table_arn, table_stream_arn=stream_arn
        )

    def _table(self) -> dynamodb.ITable:
        text, number = dynamodb.AttributeType.STRING, dynamodb.AttributeType.NUMBER
        table = dynamodb.Table(
            self,
            "Table",
            partition_key=dynamodb.Attribute(name=schema.PARTITION_KEY, type=text),
            sort_key=dynamodb.Attribute(name=schema.SORT_KEY, type=text),
            billing_mode=dynamodb.BillingMode.PAY_PER_REQUEST,
            encryption=dynamodb.TableEncryption.AWS_MANAGED,
            point_in_time_recovery_specification=dynamodb.PointInTimeRecoverySpecification(
                point_in_time_recovery_enabled=True, recovery_period_in_days=RECOVERY_DAYS
            ),
            stream=dynamodb.StreamViewType.KEYS_ONLY,  # so that erased text doesn't linger in the stream
            removal_policy=RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
        )
        table.add_global_secondary_index(
            index_name=schema.DUE_INDEX,
            partition_key=dynamodb.Attribute(name=schema.DUE_SHARD, type=text),
            sort_key=dynamodb.Attribute(name=schema.DUE_AT, type=number),
            projection_type=dynamodb.ProjectionType.KEYS_ONLY,
        )
        return table

    def _bucket(self) -> s3.IBucket:
        bucket = s3.Bucket(
            self,
            "Bucket",
            encryption=s3.BucketEncryption.S3_MANAGED,
            block_public_access=s3.BlockPublicAccess.BLOCK_ALL,
            enforce_ssl=True,
            versioned=True,
            # For the web app's uploads. Their signature is what admits them, and naming the API here
            # would break them once the bucket outlives its stack.
            cors=[
                s3.CorsRule(
                    allowed_methods=[s3.HttpMethods.PUT], allowed_origins=["https://*"], allowed_headers=["*"]
                )
            ],
            lifecycle_rules=[
                s3.LifecycleRule(noncurrent_version_expiration=Duration.days(RECOVERY_DAYS)),
                # Mia removes these after a day, but can't stop an upload that arrives after an erasure.
                s3.LifecycleRule(
                    prefix=f"{schema.SPACES_PREFIX}{schema.BLOBS_FOLDER}/",
                    expiration=Duration.days(2),
                    noncurrent_version_expiration=Duration.days(1),
                ),
            ],
            removal_policy=RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
        )
        acknowledge(bucket, "S1", "Access logs would keep the titles of notes beyond the reach of erasure.")
        return bucket

"""From the table's stream and a sweeper, through queues, to the functions that do the pending work."""

from aws_cdk import Duration
from aws_cdk import aws_events as events
from aws_cdk import aws_events_targets as targets
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from infra.common import allow
from infra.functions import Functions
from infra.storage import Storage
from infra.workers import workers_within
from mia.stores.aws import schema
from mia.stores.jobs import Lane

_DELIVERIES = 3


class Background(Construct):
    def __init__(
        self, scope: Construct, id: str, storage: Storage, functions: Functions, concurrency: int
    ) -> None:
        super().__init__(scope, id)
        self._functions = functions
        dead, dead_bulk = self._dead_letters("DeadLetters"), self._dead_letters("DeadBulkLetters", fifo=True)
        self.dead_letters = [dead, dead_bulk]
        workers = workers_within(concurrency)
        self.queues = {
            "extract": self._queue("Extract", "extract", dead, batch=1, workers=workers["extract"]),
            "index": self._queue("Index", "index", dead, batch=10, workers=workers["index"]),
            "bulk": self._queue("Bulk", "index", dead_bulk, batch=1, workers=workers["bulk"]),
            "deliver": self._queue("Deliver", "deliver", dead, batch=1, workers=workers["deliver"]),
        }
        self._read_stream(storage)
        storage.grant_due(functions.roles["wake"])
        sweeper = events.Rule(self, "Sweeper", schedule=events.Schedule.rate(Duration.minutes(1)))
        sweeper.add_target(targets.LambdaFunction(functions["wake"], retry_attempts=0))

    def _dead_letters(self, id: str, fifo: bool | None = None) -> sqs.Queue:
        return sqs.Queue(
            self,
            id,
            fifo=fifo,
            encryption=sqs.QueueEncryption.SQS_MANAGED,
            enforce_ssl=True,
            retention_period=Duration.days(14),
        )

    def _queue(self, id: str, worker: str, dead_letters: sqs.Queue, *, batch: int, workers: int) -> sqs.Queue:
        function, roles = self._functions[worker], self._functions.roles
        assert function.timeout
        queue = sqs.Queue(
            self,
            id,
            fifo=dead_letters.fifo or None,
            encryption=sqs.QueueEncryption.SQS_MANAGED,
            enforce_ssl=True,
            visibility_timeout=function.timeout.plus(Duration.seconds(30)),
            dead_letter_queue=sqs.DeadLetterQueue(queue=dead_letters, max_receive_count=_DELIVERIES),
        )
        allow(roles["wake"], ["sqs:SendMessage"], queue.queue_arn)
        allow(
            roles[worker],
            ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"],
            queue.queue_arn,
        )
        function.add_event_source_mapping(
            f"{id}Queue",
            event_source_arn=queue.queue_arn,
            batch_size=batch,
            max_concurrency=workers,
            report_batch_item_failures=True,
        )
        return queue

    def _read_stream(self, storage: Storage) -> None:
        stream, role = storage.table.table_stream_arn, self._functions.roles["wake"]
        assert stream
        allow(role, ["dynamodb:DescribeStream", "dynamodb:GetRecords", "dynamodb:GetShardIterator"], stream)
        allow(role, ["dynamodb:ListStreams"], "*")
        lanes = [{"suffix": schema.join_partition_key("", lane.collection.name)} for lane in Lane]
        new_jobs = {"eventName": ["INSERT"], "dynamodb": {"Keys": {schema.PARTITION_KEY: {"S": lanes}}}}
        self._functions["wake"].add_event_source_mapping(
            "Stream",
            event_source_arn=stream,
            starting_position=lambda_.StartingPosition.TRIM_HORIZON,
            filters=[lambda_.FilterCriteria.filter(new_jobs)],
            batch_size=100,
            # By default one bad batch blocks its shard for a day. The sweeper makes up for what is skipped.
            retry_attempts=2,
            max_record_age=Duration.minutes(5),
        )

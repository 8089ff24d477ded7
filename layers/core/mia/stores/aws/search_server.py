"""The connection to one index of an OpenSearch server, domain or Serverless collection."""

import json
import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from mia.errors import InvalidInput, MiaError, Unavailable
from mia.stores.aws.clients import CONNECTIONS, Clients
from mia.stores.aws.failures import is_transient, translated
from mia.stores.aws.vectors import KnnVectors, ScriptVectors, Vectors
from mia.stores.ports import Asleep

if TYPE_CHECKING:
    from opensearchpy import OpenSearch

SearchService = Literal["aoss", "es"]
"""The name under which requests are signed: Serverless, or a managed domain."""

NO_INDEX = "index_not_found_exception"
_AT_CAPACITY = 402  # Serverless, until it has scaled up or the load has passed
_TIMEOUT = 45.0  # a sleeping collection takes up to 30 s to wake


class NoIndex(Unavailable):
    """Not made yet. Serverless also says so for a while after it has made one."""


class SearchRefused(MiaError):
    def __init__(self, status: int, error_type: str) -> None:
        super().__init__(f"The search index refused a request: {status} {error_type}")
        self.error_type = error_type


def failure(status: int, error: object) -> MiaError:
    """The error to raise. It names only OpenSearch's error type, since the reason may quote a user."""
    error_type = error.get("type", "error") if isinstance(error, dict) else "error"
    if error_type == NO_INDEX:
        return NoIndex("The search index is not ready yet.")
    if is_transient(status) or status == _AT_CAPACITY:
        return Unavailable(f"The search index is unavailable: {status} {error_type}")
    return SearchRefused(status, error_type)


class SearchServer:
    def __init__(self, endpoint: str, service: SearchService | None, index: str, clients: Clients) -> None:
        self._endpoint = endpoint
        self._service = service
        self._index = index
        self._clients = clients
        self._lock = threading.Lock()
        self._client: OpenSearch | None = None
        self._vectors: Vectors | None = KnnVectors() if service else None

    @property
    def lag(self) -> float:
        """The refresh interval, 10 s or 1 s, and time for the refresh itself."""
        return 15.0 if self._service == "aoss" else 2.0

    def vectors(self, timeout: float = _TIMEOUT) -> Vectors:
        """Both of AWS's offerings have the k-NN plugin. Any other server is asked, once."""
        if self._vectors is None:
            plugins = self._send("GET", "/_cat/plugins", None, timeout)
            has_knn = any(plugin["component"] == "opensearch-knn" for plugin in plugins)
            self._vectors = KnnVectors() if has_knn else ScriptVectors()
        return self._vectors

    def request(self, method: str, path: str = "", body: object = None, timeout: float = _TIMEOUT) -> Any:
        """Call a path below the index. A list is sent as lines of JSON."""
        return self._send(method, f"/{self._index}{path}", body, timeout)

    def search(self, searches: Iterable[dict[str, Any]], timeout: float = _TIMEOUT) -> list[Any] | None:
        """Whole answers to the searches, in one round trip, or None if there is no index yet."""
        lines = [line for search in searches for line in ({}, search)]
        try:
            answers: list[Any] = self.request("POST", "/_msearch", lines, timeout)["responses"]
            for answer in answers:
                if "error" in answer:
                    raise failure(answer.get("status", 500), answer["error"])
                if answer["timed_out"] or answer["_shards"]["failed"]:
                    raise Unavailable("The search index gave only part of an answer.")
        except NoIndex:
            return None
        return answers

    def close(self) -> None:
        with self._lock:
            if self._client:
                self._client.close()
                self._client = None

    def _send(self, method: str, path: str, body: object, timeout: float) -> Any:
        import opensearchpy
        import urllib3

        headers = {"accept": "application/json"}
        if isinstance(body, list):
            body = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in body)
            headers["content-type"] = "application/x-ndjson"
        # A plain number would apply twice: once to connect, and again to read.
        total: Any = urllib3.Timeout(total=max(timeout, 0.001))
        try:
            transport = self._connect().transport
            return transport.perform_request(method, path, body=body, headers=headers, timeout=total)
        except opensearchpy.ConnectionTimeout as error:
            if self._service == "aoss":
                raise Asleep("The search index did not answer in time; it may be waking.") from error
            raise Unavailable("The search index did not answer in time.") from error
        except opensearchpy.ConnectionError as error:
            raise Unavailable(f"Can't reach the search index: {error.error}") from error
        except opensearchpy.TransportError as error:
            details = error.info.get("error") if isinstance(error.info, dict) else None
            raise failure(int(error.status_code), details) from error
        except opensearchpy.SerializationError as error:
            raise MiaError("The search endpoint does not answer as OpenSearch does.") from error

    def _connect(self) -> "OpenSearch":
        from opensearchpy import OpenSearch, Urllib3AWSV4SignerAuth

        if not self._endpoint:  # the library would default to localhost
            raise InvalidInput("No search endpoint is set.")
        # A domain's endpoint is given out without a scheme.
        url = self._endpoint if "://" in self._endpoint else f"https://{self._endpoint}"
        with self._lock, translated("the search index"):
            if self._client is None:
                signer = self._service and Urllib3AWSV4SignerAuth(*self._clients.identity(), self._service)
                # Retries would overrun a query's timeout, and a failed write stays pending anyway.
                self._client = OpenSearch(url, http_auth=signer, max_retries=0, pool_maxsize=CONNECTIONS)
            return self._client

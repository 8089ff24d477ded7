"""The Files port on S3. A file's version is its ETag."""

import secrets
from collections.abc import Callable
from typing import Any

from botocore.exceptions import ClientError

from mia.errors import MiaError, Unavailable
from mia.language.encoding import decode
from mia.stores.aws.clients import Clients
from mia.stores.aws.failures import attempts, code, translated, was_resent
from mia.stores.aws.schema import SPACES_PREFIX
from mia.stores.ports import ABSENT, Conflict, File, check_path, folder_prefix, is_hidden

_VERSIONS_PER_DELETE = 1000
_WRITE_ID = "write-id"


class S3Files:
    def __init__(self, clients: Clients, bucket: str, space: str) -> None:
        self._clients = clients
        self._bucket = bucket
        self._root = f"{SPACES_PREFIX}{space}/"

    def get(self, path: str) -> File | None:
        with translated(f"the bucket {self._bucket}"):
            try:
                response = self._clients.s3.get_object(Bucket=self._bucket, Key=self._key(path))
            except ClientError as error:
                if code(error) == "NoSuchKey":
                    return None
                raise
            return File(decode(response["Body"].read()), _version(response["ETag"]))

    def put(self, path: str, text: str, expect: str | None = None) -> str:
        key, write_id = self._key(path), secrets.token_hex(8)
        request: dict[str, Any] = {
            "Bucket": self._bucket,
            "Key": key,
            "Body": text.encode(),
            "ContentType": "text/plain; charset=utf-8",
            "Metadata": {_WRITE_ID: write_id},
            **_condition(expect),
        }
        resent, cause = False, None
        with translated(f"the bucket {self._bucket}"):
            for _ in attempts():
                try:
                    return _version(self._clients.s3.put_object(**request)["ETag"])
                except ClientError as error:
                    resent, cause = resent or was_resent(error), error
                    if code(error) in ("PreconditionFailed", "NoSuchKey"):
                        if not resent:
                            raise Conflict("The file changed meanwhile.") from error
                        if version := self._version_written(key, write_id):
                            return version
                        # A Conflict would promise that nothing was written.
                        raise Unavailable(f"A write to {self._bucket} has an unknown outcome.") from error
                    if code(error) != "ConditionalRequestConflict":  # a concurrent write is in progress
                        raise
        raise Unavailable(f"The bucket {self._bucket} is too busy.") from cause

    def delete(self, path: str) -> None:
        key = self._key(path)
        self._delete_versions(key, lambda found: found == key)

    def clear(self) -> None:
        self._delete_versions(self._root, lambda found: True)

    def _delete_versions(self, prefix: str, wanted: Callable[[str], bool]) -> None:
        with translated(f"the bucket {self._bucket}"):
            history = [each for each in self._history(prefix) if wanted(each["Key"])]
            for start in range(0, len(history), _VERSIONS_PER_DELETE):
                response = self._clients.s3.delete_objects(
                    Bucket=self._bucket,
                    Delete={"Objects": history[start : start + _VERSIONS_PER_DELETE], "Quiet": True},
                )
                if codes := {error["Code"] for error in response.get("Errors", [])}:
                    failure = Unavailable if codes <= {"InternalError", "SlowDown"} else MiaError
                    raise failure(f"Can't delete a file from {self._bucket}: {', '.join(sorted(codes))}")

    def versions(self, folder: str = "") -> dict[str, str]:
        prefix = self._root + folder_prefix(folder)
        with translated(f"the bucket {self._bucket}"):
            listing = self._clients.s3.get_paginator("list_objects_v2")
            found = {
                file["Key"].removeprefix(self._root): _version(file["ETag"])
                for page in listing.paginate(Bucket=self._bucket, Prefix=prefix)
                for file in page.get("Contents", [])
                if not file["Key"].endswith("/")  # S3's console makes these to stand for folders
            }
        return {path: version for path, version in found.items() if not is_hidden(path)}

    def _key(self, path: str) -> str:
        check_path(path)
        return self._root + path

    def _history(self, prefix: str) -> list[Any]:
        """Every version and delete marker, the current one last, so that no old text resurfaces midway."""
        listing = self._clients.s3.get_paginator("list_object_versions")
        history: list[Any] = []
        for page in listing.paginate(Bucket=self._bucket, Prefix=prefix):
            history += [*page.get("Versions", []), *page.get("DeleteMarkers", [])]
        history.sort(key=lambda version: version["IsLatest"])
        return [{"Key": each["Key"], "VersionId": each["VersionId"]} for each in history]

    def _version_written(self, key: str, write_id: str) -> str | None:
        """The file's version, if an earlier sending of this same write made it."""
        try:
            head = self._clients.s3.head_object(Bucket=self._bucket, Key=key)
        except ClientError as error:
            if code(error) == "404":
                return None
            raise
        return _version(head["ETag"]) if head["Metadata"].get(_WRITE_ID) == write_id else None


def _condition(expect: str | None) -> dict[str, Any]:
    if expect is None:
        return {}
    return {"IfNoneMatch": "*"} if expect == ABSENT else {"IfMatch": f'"{expect}"'}


def _version(etag: str) -> str:
    return etag.strip('"')

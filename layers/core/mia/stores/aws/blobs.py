"""The Blobs port on S3. A function works on a copy in its temporary folder."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from botocore.exceptions import ClientError

from mia.errors import NotFound
from mia.stores.aws.clients import Clients
from mia.stores.aws.failures import code, translated
from mia.stores.aws.files import S3Files
from mia.stores.aws.schema import BLOBS_FOLDER, SPACES_PREFIX
from mia.stores.ports import check_path, folder_prefix

_SAVED_AS = 'attachment; filename="mia-export.zip"'
"""Only exports are downloaded by URL. Without this header a browser would name the file after its key."""


class S3Blobs:
    def __init__(self, clients: Clients, bucket: str, space: str) -> None:
        self._clients = clients
        self._bucket = bucket
        self._folder = f"{BLOBS_FOLDER}/{space}/"

    @contextmanager
    def writing(self, path: str) -> Iterator[Path]:
        with _scratch(path) as draft:
            yield draft
            with translated(f"the bucket {self._bucket}"), draft.open("rb") as content:
                self._clients.s3.put_object(Bucket=self._bucket, Key=self._key(path), Body=content)

    @contextmanager
    def reading(self, path: str) -> Iterator[Path]:
        with _scratch(path) as copy:
            with translated(f"the bucket {self._bucket}"), copy.open("wb") as content:
                try:
                    body = self._clients.s3.get_object(Bucket=self._bucket, Key=self._key(path))["Body"]
                except ClientError as error:
                    if code(error) == "NoSuchKey":
                        raise NotFound("The stored file is gone.") from error
                    raise
                shutil.copyfileobj(body, content)
            yield copy

    def size(self, path: str) -> int | None:
        with translated(f"the bucket {self._bucket}"):
            try:
                return self._clients.s3.head_object(Bucket=self._bucket, Key=self._key(path))["ContentLength"]
            except ClientError as error:
                if code(error) == "404":
                    return None
                raise

    def address(self, path: str, seconds: int, *, upload_size: int | None = None) -> str:
        place = {"Bucket": self._bucket, "Key": self._key(path)}
        with translated(f"the bucket {self._bucket}"):
            sign = self._clients.s3.generate_presigned_url
            if upload_size is None:
                return sign("get_object", {**place, "ResponseContentDisposition": _SAVED_AS}, seconds)
            return sign("put_object", {**place, "ContentLength": upload_size}, seconds)

    def clear(self, folder: str = "") -> None:
        S3Files(self._clients, self._bucket, (self._folder + folder_prefix(folder)).rstrip("/")).clear()

    def _key(self, path: str) -> str:
        check_path(path)
        return SPACES_PREFIX + self._folder + path


@contextmanager
def _scratch(path: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, PurePosixPath(path).name)

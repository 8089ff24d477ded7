"""The two ways to hold and compare vectors: the k-NN plugin's, and a script for servers without it.

Both score a hit as 1 / (1 + squared distance). For unit vectors that orders as the cosine does, and
the plugin's `l2` score is the same for every engine, so Mia need not name one.
"""

import base64
import hashlib
import struct
from typing import Any

from mia.stores.ports import Vector

_SCORE_SCRIPT = """
BytesRef stored = doc[params.field].value;
byte[] bytes = stored.bytes;
int at = stored.offset;
double squares = 0;
for (double wanted : params.vector) {
    int bits = (bytes[at] & 255) | (bytes[at + 1] & 255) << 8 | (bytes[at + 2] & 255) << 16
        | bytes[at + 3] << 24;
    double gap = wanted - Float.intBitsToFloat(bits);
    squares += gap * gap;
    at += 4;
}
return 1 / (1 + squares);
"""


class KnnVectors:
    def settings(self) -> dict[str, Any]:
        return {"knn": True}

    def mapping(self, dimensions: int) -> dict[str, Any]:
        # Serverless NextGen refuses `engine` and `mode`. The default engine filters while it searches.
        # It would compress vectors 32 times, and recall takes their scores for exact.
        return {"type": "knn_vector", "dimension": dimensions, "space_type": "l2", "compression_level": "1x"}

    def value(self, vector: Vector) -> object:
        return _floats(vector)

    def clause(self, field: str, vector: Vector, filters: list[Any], limit: int) -> dict[str, Any]:
        # A filter outside the clause would run after the top k were chosen from all spaces.
        nearest = {"vector": _floats(vector), "k": limit, "filter": {"bool": {"filter": filters}}}
        return {"knn": {field: nearest | {"ignore_unmapped": True}}}


class ScriptVectors:
    def settings(self) -> dict[str, Any]:
        return {}

    def mapping(self, dimensions: int) -> dict[str, Any]:
        return {"type": "binary", "doc_values": True}

    def value(self, vector: Vector) -> object:
        return base64.b64encode(vector).decode()

    def clause(self, field: str, vector: Vector, filters: list[Any], limit: int) -> dict[str, Any]:
        return {
            "script_score": {
                "query": {"bool": {"filter": [*filters, {"exists": {"field": field}}]}},
                "script": {"source": _SCORE_SCRIPT, "params": {"field": field, "vector": _floats(vector)}},
            }
        }


Vectors = KnnVectors | ScriptVectors


def field_name(embedder: str, vector: Vector) -> str:
    """A field for each model and size. The name is hashed because a dot in it would nest the field."""
    return f"vector_{hashlib.sha256(embedder.encode()).hexdigest()[:16]}_{dimensions(vector)}"


def dimensions(vector: Vector) -> int:
    return len(vector) // 4


def cosine(score: float) -> float:
    squared_distance = 1 / score - 1
    return 1 - squared_distance / 2


def _floats(vector: Vector) -> list[float]:
    return list(struct.unpack(f"<{dimensions(vector)}f", vector))

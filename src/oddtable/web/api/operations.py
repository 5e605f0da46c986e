"""What a route of the API takes and gives, declared beside it for the OpenAPI document."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from oddtable.core.values import Value

Endpoint = TypeVar("Endpoint", bound=Callable[..., object])
Content = type[Value] | str
"""JSON of this type, or a file of this media type."""


@dataclass(frozen=True)
class Operation:
    needs: Literal["token", "host key", "nothing"] = "token"
    takes: Content | None = None
    gives: Content | None = None
    status: int = 200
    query: type[Value] | None = None
    idempotent: bool = False

    def __call__(self, endpoint: Endpoint) -> Endpoint:
        OPERATIONS[endpoint] = self
        return endpoint


OPERATIONS: dict[object, Operation] = {}


def operation_of(endpoint: object) -> Operation:
    """A route that declares nothing gives a seat a file."""
    return OPERATIONS.get(endpoint, Operation(gives="*/*"))

"""People's own queries."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any

from neo4j import exceptions
from neo4j.graph import Node, Path, Relationship

from genus.cypher import defaults, named_queries, statement
from genus.errors import GenusError
from genus.graph.connection import Graph
from genus.graph.names import tidy
from genus.graph.results import Table


def run_query(
    graph: Graph, query: str, parameters: Mapping[str, Any], write: bool, language: Callable[[], str]
) -> Table:
    text = query
    if re.fullmatch(r"[\w.-]*", name := query.strip()):
        known = named_queries()
        if (file := known.get(name.removesuffix(".cypher").replace("-", "_"), known.get(name))) is None:
            raise GenusError(f"There is no query named {name!r}. Give Cypher, or one of: {', '.join(known)}.")
        text = statement(file)
        parameters = {
            key: tidy(value) if isinstance(value, str) else value for key, value in parameters.items()
        }
    parameters = defaults(text) | dict(parameters)
    if "lang" not in parameters and re.search(r"\$lang\b", text):
        parameters["lang"] = language()
    with graph.session(write) as session:
        try:
            result = session.run(text, parameters)
            return Table(list(result.keys()), [[_plain(value) for value in record] for record in result])
        except (OverflowError, TypeError, UnicodeError) as error:
            raise GenusError(f"Neo4j cannot take this query or one of its parameters: {error}.") from error
        except exceptions.ClientError as error:
            if str(error.code).endswith("AccessMode"):
                raise GenusError("This query writes. Add --write if you mean it to.") from error
            if str(error.code).endswith("ParameterMissing"):
                raise GenusError(f"{error.message}. Give each as --param NAME=VALUE.") from error
            raise


def _plain(value: Any) -> Any:
    """A value that JSON can hold. A node or an edge becomes its properties, and a path a list of them."""
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(part for step in steps for part in step)])
    if isinstance(value, Node | Relationship | dict):
        return {key: _plain(item) for key, item in sorted(value.items())}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return str(value)

"""Logs and metrics. Lines hold ids and codes: never a name, an address, a token or a card."""

import logging
from contextvars import ContextVar

from aws_lambda_powertools import Logger
from aws_lambda_powertools.metrics import MetricUnit, single_metric

NAMESPACE = "Dealt"

# The id of the request that set the present work off. Errands and schedules carry it on.
trace: ContextVar[str] = ContextVar("trace", default="")


class _Traced(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.correlation_id = trace.get() or None
        return True


logger = Logger()
logger.addFilter(_Traced())


def count(metric: str) -> None:
    """Each name is billed in the hours in which it is used, so there are few of them."""
    with single_metric(name=metric, unit=MetricUnit.Count, value=1, namespace=NAMESPACE):
        pass

"""Logs and metrics. Lines hold ids and codes: never a name, an address, a token or a card."""

import logging
from contextvars import ContextVar
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from aws_lambda_powertools import Logger

NAMESPACE = "Dealt"

# The id of the request that set the present work off. Errands and schedules carry it on.
trace: ContextVar[str] = ContextVar("trace", default="")


class _Traced(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.correlation_id = trace.get() or None
        return True


class _OnFirstUse:
    """A play logs nothing, so its cold start need not wait for Powertools to be imported."""

    @cached_property
    def _logger(self) -> "Logger":
        from aws_lambda_powertools import Logger

        made = Logger()
        made.addFilter(_Traced())
        return made

    def __getattr__(self, name: str) -> Any:
        return getattr(self._logger, name)


logger = cast("Logger", _OnFirstUse())


def count(metric: str) -> None:
    """Each name is billed in the hours in which it is used, so there are few of them."""
    from aws_lambda_powertools.metrics import MetricUnit, single_metric

    with single_metric(name=metric, unit=MetricUnit.Count, value=1, namespace=NAMESPACE):
        pass

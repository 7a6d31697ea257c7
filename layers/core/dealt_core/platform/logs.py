"""Logs and metrics. Lines hold ids and codes: never a name, an address, a token or a card."""

from typing import TYPE_CHECKING, Any, cast

from dealt_core.platform.settings import env

if TYPE_CHECKING:
    from aws_lambda_powertools import Logger


class _OnFirstUse:
    """A play logs nothing, so its cold start need not wait for Powertools to be imported."""

    made: "Logger | None" = None
    waiting_id: str | None = None

    def __getattr__(self, name: str) -> Any:
        if self.made is None:
            from aws_lambda_powertools import Logger

            self.made = Logger()
            self.made.thread_safe_append_keys(correlation_id=self.waiting_id)
        return getattr(self.made, name)


_lazy = _OnFirstUse()
logger = cast("Logger", _lazy)


def correlate(request: str) -> None:
    """Name the request that set the present work off. Outbox jobs and schedules carry it on."""
    if _lazy.made is None:
        _lazy.waiting_id = request or None
    else:
        logger.thread_safe_append_keys(correlation_id=request or None)


def correlation_id() -> str:
    return str(logger.thread_safe_get_current_keys().get("correlation_id") or "")


def count(metric: str) -> None:
    """Each name is billed in the hours in which it is used, so there are few of them."""
    from aws_lambda_powertools.metrics import MetricUnit, single_metric

    namespace = env.powertools_metrics_namespace or "Dealt"
    with single_metric(name=metric, unit=MetricUnit.Count, value=1, namespace=namespace):
        pass

"""A seeded tour of every route and frame, which is where the documents' examples come from."""

from dealt_infra.contract.recorder import Recording
from dealt_infra.contract.subject import Json
from dealt_infra.contract.subjects import TOUR
from dealt_infra.runner.stack import Stack


def record() -> Json:
    domain = {"DomainName": "dealt.example", "CertificateArn": "none"}
    with Stack(seed="tour", url="https://dealt.example", parameters=domain) as stack:
        return tour(stack).examples()


def tour(stack: Stack) -> Recording:
    recording = Recording(stack)
    for part in TOUR:
        part(recording)
    return recording

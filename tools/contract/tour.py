"""A seeded tour of every route and frame, which is where the documents' examples come from."""

from dealt_infra.runner.stack import Stack
from tools.contract.recorder import Recording
from tools.contract.subject import Json
from tools.contract.subjects import TOUR


def record() -> Json:
    domain = {"DomainName": "dealt.example", "CertificateArn": "none"}
    with Stack(seed="tour", url="https://dealt.example", parameters=domain) as stack:
        return tour(stack).examples()


def tour(stack: Stack) -> Recording:
    recording = Recording(stack)
    for part in TOUR:
        part(recording)
    return recording

"""Passkeys: what the documents say of them, and their tour."""

from tools.authenticator import Authenticator
from tools.contract.recorder import Client, Recording
from tools.contract.subject import Subject

SUBJECT = Subject(
    path_parameters={"passkey": "An `id` from the list of your passkeys."},
    operations={
        "get_passkey_creation_options": (
            "Give the answer to `navigator.credentials.create`, or to the phone's own API, and "
            "send what it makes to `POST /v1/me/passkeys` within 10 minutes."
        ),
        "get_passkey_request_options": (
            "Give the answer to `navigator.credentials.get`, or to the phone's own API, and send "
            "what it signs to `POST /v1/sign-in/passkey` within 10 minutes. No name is needed."
        ),
    },
    without_a_key={"POST /v1/me/passkeys/options"},
    signing_in={"POST /v1/sign-in/passkey"},
    even_if_banned={"GET /v1/me/passkeys", "DELETE /v1/me/passkeys/{passkey}"},
    schemas={
        "Passkey": {"browser": "Where it was added, like `system`. It may have synced since."},
        "PasskeyCreationOptions": {"": "WebAuthn's `PublicKeyCredentialCreationOptionsJSON`."},
        "PasskeyRequestOptions": {"": "WebAuthn's `PublicKeyCredentialRequestOptionsJSON`."},
    },
)


def tour(recording: Recording) -> None:
    ana, stranger = recording.cast[0], Client(recording)
    site = stranger("GET /v1/config")["terms_url"].removesuffix("/terms")
    phone = Authenticator(site.replace("127.0.0.1", "localhost"))
    added = ana("POST /v1/me/passkeys", phone.create(ana("POST /v1/me/passkeys/options")))
    stranger("POST /v1/sign-in/passkey", phone.get(stranger("POST /v1/sign-in/passkey/options")))
    ana("GET /v1/me/passkeys")
    ana("DELETE /v1/me/passkeys/{passkey}", passkey=added["id"])

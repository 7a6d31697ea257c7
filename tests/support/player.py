"""A signed-up player, on a Stack or a Server alike."""

import re


class Player:
    def __init__(self, stack, name="Ana", *, token=None, **profile):
        """Signs up, unless given a token. `profile` is locale, time_zone, limit or adult."""
        self.stack, self.token = stack, token
        if token is None:
            reply = stack.request("POST", "/v1/players", json={"name": name, **profile})
            assert reply.status == 201, reply.text
            self.token, self.profile = reply.json["token"], reply.json["player"]
        else:
            self.profile = self.ok("GET", "/v1/me")
        self.id, self.name = self.profile["id"], self.profile["name"]

    def __repr__(self):
        return f"Player({self.name})"

    def request(self, method, path, json=None, *, key=None, headers=None, **options):
        """`key` is an Idempotency-Key; `options` are `body` and, on a Stack, `ip`."""
        head = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        if key is not None:
            head["Idempotency-Key"] = key
        return self.stack.request(method, path, json=json, headers=head, **options)

    def ok(self, method, path, json=None, **options):
        """The JSON of a request that must succeed."""
        reply = self.request(method, path, json, **options)
        assert 200 <= reply.status < 300, f"{method} {path}: {reply.status} {reply.text}"
        return reply.json

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, json=None, **options):
        return self.request("POST", path, json, **options)

    def put(self, path, json=None, **options):
        return self.request("PUT", path, json, **options)

    def patch(self, path, json=None, **options):
        return self.request("PATCH", path, json, **options)

    def delete(self, path, **options):
        return self.request("DELETE", path, **options)

    def connect(self):
        return self.stack.connect(self.ok("POST", "/v1/tickets")["url"])

    def confirm_email(self, address):
        self.ok("POST", "/v1/me/email", {"email": address})
        self.ok("POST", "/v1/me/email/confirm", {"code": mailed_code(self.stack, address)})


def mailed_code(stack, address):
    """The six digits in the newest mail to an address."""
    stack.drain()
    mail = [mail for mail in stack.mail if mail["to"].lower() == address.lower()][-1]
    return re.search(r"\b\d{6}\b", mail["text"])[0]

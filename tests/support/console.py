"""A moderator's browser, without the browser: it keeps a cookie and posts the console's forms."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.player import mailed_code

OPERATOR = "dealt@example.com"


class Console:
    def __init__(self, stack, *, ip=None, **headers):
        self.stack, self.headers, self.ip = stack, headers, ip

    def get(self, path):
        return self.stack.request("GET", path, headers=self.headers, ip=self.ip)

    def post(self, path, fields=(), **headers):
        head = {
            "content-type": "application/x-www-form-urlencoded",
            **(headers or {"sec-fetch-site": "same-origin"}),
            **self.headers,
        }
        reply = self.stack.request("POST", path, body=urlencode(fields), headers=head, ip=self.ip)
        if cookie := reply.headers.get("Set-Cookie"):
            self.headers["cookie"] = cookie.partition(";")[0]
        return reply

    def ask_for_code(self, email=OPERATOR, then="/operator"):
        """The hidden fields of the page that asks for the code."""
        reply = self.post("/operator/sign-in", {"email": email, "then": then})
        assert reply.status == 303, reply.text
        return dict(parse_qsl(urlsplit(reply.headers["Location"]).query))

    def sign_in(self, email=OPERATOR):
        hidden = self.ask_for_code(email)
        reply = self.post("/operator/code", hidden | {"code": mailed_code(self.stack, email)})
        assert reply.status == 303, reply.text
        return self

    def read(self, path):
        reply = self.get(path)
        assert reply.status == 200, reply.text
        return reply.text

    def tap(self, path, label, **typed):
        """Presses a button on a page, and gives the page that follows."""
        button = rf"<button([^>]*)>{re.escape(label)}</button>"
        forms = re.findall(r"<form .*?</form>", self.read(path), re.DOTALL)
        form = next(form for form in forms if re.search(button, form))
        pressed = re.search(button, form)[1]
        hidden = re.findall(
            r'name="(\w+)" value="([^"]*)"',
            "".join(re.findall(r"<input type=\"hidden\".*?>", form)) + pressed,
        )
        action = re.search(r'action="([^"]+)"', pressed + form)[1]
        reply = self.post(action, {name: unescape(value) for name, value in hidden} | typed)
        assert reply.status == 303, reply.text
        return self.read(reply.headers["Location"])


def alerted_page(stack):
    stack.drain()
    return re.search(r"/operator\S*", str(stack.alerts[-1]["message"]))[0]

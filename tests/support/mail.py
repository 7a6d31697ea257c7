"""The mail that one address has had, by what it is."""


def _stoppable(stack, address):
    return [m for m in stack.mail if m["to"] == address and "List-Unsubscribe" in m["headers"]]


def summaries(stack, address):
    return [mail for mail in _stoppable(stack, address) if 'scope="row"' in mail["html"]]


def card_mails(stack, address):
    return [mail for mail in _stoppable(stack, address) if 'scope="row"' not in mail["html"]]

"""Requests that leave at the same instant."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def at_once(actions):
    actions = list(actions)
    gate = Barrier(len(actions))

    def act(action):
        gate.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))

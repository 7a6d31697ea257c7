"""Telling a player. Start with `policy`, which says who is told what, by which channel and when.

A game commits its news as an outbox job. `dispatch` then puts each notice in the `inbox`, has
`fan_out` carry it to sockets and devices, and asks `mail` for whatever no push can bring.
"""

"""The language server.

`server` speaks the protocol, and has a `worker` run its `jobs`. `messages` words the findings.
"""

"""The language server.

`server` speaks the protocol, and each open `document` has a `worker` run its `jobs`. `messages`
words the findings.
"""

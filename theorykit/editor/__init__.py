"""The language server: `server` speaks the protocol, and `messages` words the findings for it."""

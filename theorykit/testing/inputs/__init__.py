"""The inputs on which a function is audited."""

"""The links of a document, each with its context, and the questions that can be asked of one."""

"""What a document has said by each point: hypotheses, definitions, values and earlier lines."""

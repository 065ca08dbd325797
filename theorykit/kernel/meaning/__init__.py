"""What a statement about sequences, expectations and vectors means, in the kernel's own terms.

There a random variable is a function of an outcome, and probabilities, variances, sizes of sets,
inner products and derivatives are written out by their definitions.
"""

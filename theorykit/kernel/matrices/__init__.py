"""Claims about vectors and matrices of every size.

A statement is written in `coordinates`, where a product is a sum over an index. In `normal_form`,
each term is a sum of `monomials`, which are products of entries summed over their indices. What
that does not settle goes to the rest of the kernel, with the sums named as `atoms`. The one law,
in `reduction`, does all this after citing some `facts`. A counterexample is checked apart from
these, in one of the `instances`, where each dimension is a small number.
"""

"""What goes on a web page: the passages of a fence, their HTML, and typeset mathematics."""

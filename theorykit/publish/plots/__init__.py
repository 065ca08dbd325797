"""Matplotlib figures. The public plots of PAC bounds are in `theorykit.publish.pac_plot`."""

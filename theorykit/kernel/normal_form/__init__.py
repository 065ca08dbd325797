"""Normal forms, in which equal terms look alike."""

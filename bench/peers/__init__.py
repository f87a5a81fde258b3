"""The other systems that Seemly is timed beside."""

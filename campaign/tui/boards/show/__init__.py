"""The show: what stored events look like as they happen, on any board."""

"""Slow, and plainly right. It reads the same input as a solution, and may be in any language."""

raise NotImplementedError("write the brute force in brute.py")

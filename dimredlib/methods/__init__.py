"""The mathematics of the book, a file per topic: NumPy only, and no drawing.

Every data matrix has one sample per row. The functions that `dimredlib` exports check their
input; the building blocks beside them expect float64 arrays that are already checked.
"""

"""The node shading of a flat patch, in double precision.

It is a second implementation of that shading and shares nothing with the shaders, so keep it so:
where the two disagree, find out which is wrong before changing either.
"""

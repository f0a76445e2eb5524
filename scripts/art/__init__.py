"""The fixtures' art, drawn by code.

A collection is a module whose TEXTURES maps a texture's name to the function that draws it;
make_art.py lists the collections.

The pixels must not depend on the platform or the Python version, so floats meet only operations
that IEEE 754 rounds exactly: + - * /, math.sqrt and math.fsum. Keep out `random`, float powers,
trigonometry, math.hypot, and the built-in sum() of floats, whose rounding changed in Python 3.12.
"""

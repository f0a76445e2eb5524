// Four by four matrices, in double precision and with the same bits everywhere.
#ifndef SUPPORT_MATRIX_H
#define SUPPORT_MATRIX_H

#include "support/vector.h"

typedef struct matrix {
    double columns[4][4];
} matrix;

// It takes the axes to these, and the origin to the last.
matrix matrix_of_axes(vector x, vector y, vector z, vector origin);
matrix translation(vector by);
matrix scaling(vector by);

// Anticlockwise about a unit vector, in a right-handed space.
matrix rotation_about(vector axis, double turns);

// It applies `second` after `first`.
matrix matrix_product(matrix second, matrix first);
matrix matrix_inverse(matrix given);

// `w` is 1 for a point, and 0 for a direction. Nothing is divided by it.
vector transformed(const matrix *by, vector v, double w);

// From a space that looks along -z to OpenGL's clip space. `half` is half of the view's width and
// height; for a perspective, at a distance of 1.
matrix perspective(vector half, double near, double far);
matrix orthographic(vector half, double near, double far);

#endif

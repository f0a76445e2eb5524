#include "support/matrix.h"

#include <skink/maths.h>

matrix matrix_of_axes(vector x, vector y, vector z, vector origin) {
    return (matrix){
        {{x.x, x.y, x.z}, {y.x, y.y, y.z}, {z.x, z.y, z.z}, {origin.x, origin.y, origin.z, 1}}};
}

matrix translation(vector by) {
    return matrix_of_axes((vector){1, 0, 0}, (vector){0, 1, 0}, (vector){0, 0, 1}, by);
}

matrix scaling(vector by) {
    return matrix_of_axes((vector){by.x, 0, 0}, (vector){0, by.y, 0}, (vector){0, 0, by.z},
                          splat(0));
}

static vector turned(vector v, vector axis, double turns) {
    vector along = scaled(axis, dot(axis, v));
    return plus(along, plus(scaled(minus(v, along), skink_cos_turns(turns)),
                            scaled(cross(axis, v), skink_sin_turns(turns))));
}

matrix rotation_about(vector axis, double turns) {
    return matrix_of_axes(turned((vector){1, 0, 0}, axis, turns),
                          turned((vector){0, 1, 0}, axis, turns),
                          turned((vector){0, 0, 1}, axis, turns), splat(0));
}

matrix matrix_product(matrix second, matrix first) {
    matrix product = {0};
    for (int column = 0; column < 4; column++) {
        for (int i = 0; i < 4 * 4; i++) {
            product.columns[column][i % 4] +=
                second.columns[i / 4][i % 4] * first.columns[column][i / 4];
        }
    }
    return product;
}

static double cofactor(const matrix *given, int column, int row) {
    vector others[3];
    for (int i = 0; i < 3; i++) {
        const double *own = given->columns[i + (i >= column)];
        others[i] = (vector){own[row < 1], own[1 + (row < 2)], own[2 + (row < 3)]};
    }
    return dot(others[0], cross(others[1], others[2])) * ((column + row) % 2 ? -1 : 1);
}

matrix matrix_inverse(matrix given) {
    double determinant = 0;
    for (int row = 0; row < 4; row++) {
        determinant += given.columns[0][row] * cofactor(&given, 0, row);
    }
    matrix inverse;
    for (int i = 0; i < 4 * 4; i++) {
        inverse.columns[i / 4][i % 4] = cofactor(&given, i % 4, i / 4) / determinant;
    }
    return inverse;
}

vector transformed(const matrix *by, vector v, double w) {
    const double(*c)[4] = by->columns;
    return (vector){c[0][0] * v.x + c[1][0] * v.y + c[2][0] * v.z + c[3][0] * w,
                    c[0][1] * v.x + c[1][1] * v.y + c[2][1] * v.z + c[3][1] * w,
                    c[0][2] * v.x + c[1][2] * v.y + c[2][2] * v.z + c[3][2] * w};
}

matrix perspective(vector half, double near, double far) {
    return (matrix){{{1 / half.x},
                     {0, 1 / half.y},
                     {0, 0, (far + near) / (near - far), -1},
                     {0, 0, 2 * far * near / (near - far)}}};
}

matrix orthographic(vector half, double near, double far) {
    return matrix_product(translation((vector){0, 0, (far + near) / (near - far)}),
                          scaling((vector){1 / half.x, 1 / half.y, 2 / (near - far)}));
}

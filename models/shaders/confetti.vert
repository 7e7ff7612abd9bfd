#version 120
// A cube's own numbers are how far across and up it is thrown and how late, each from 0 to 1, and its number.
#include "cube.glsl"
uniform vec2 page;
uniform float seconds;

void main() {
    float side = mod(own.w, 2.0) * 2.0 - 1.0;
    float flown = max(seconds - own.z * 0.5, 0.0);
    float x = side * (0.5 - (0.04 + 0.3 * own.x) * (1.0 - exp(-2.0 * flown)));
    float y = 0.55 - (1.0 + 0.8 * own.y) * flown + 0.85 * flown * flown;
    float radius = 7.0 + 5.0 * own.z;
    put_the_cube(vec2(x, y) * page, radius, radius, own.w + 4.0 * flown);
}

#version 120
// A cube's own numbers are how much of a flight it leaves after the first, and its tilt.
#include "cube.glsl"
uniform vec4 way[64];  // x, y, the radius there, and the room round it from there to the next point
uniform float flown;   // how many flights' time has passed since the first cube left

void main() {
    float gone = flown - own.x;
    float along = clamp(gone * 63.0, 0.0, 62.999);
    vec4 last = way[int(along)];
    vec3 at = mix(last.xyz, way[int(along) + 1].xyz, fract(along));
    bool shows = gone > 0.0 && gone < 1.0 && last.w > at.z * 1.14;  // Its dark edge reaches so far.
    float radius = shows ? at.z : 0.0;
    put_the_cube(at.xy, radius, min(radius, max(last.w / 2.0, 0.0)), own.y + gone * 3.0);
}

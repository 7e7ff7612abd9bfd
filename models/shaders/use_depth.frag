#version 120
// Gives a buffer the depth of a picture, so that the picture's hills hide what is drawn next.
#include "picture_depth.glsl"
uniform vec2 corner;  // the picture's pixel at the buffer's bottom left

void main() {
    float away = picture_distance(gl_FragCoord.xy + corner);
    gl_FragDepth = (1.0 - near_far.x / away) * near_far.y / (near_far.y - near_far.x);
}

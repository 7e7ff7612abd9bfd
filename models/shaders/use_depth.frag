#version 120
// Gives a buffer the depth of a picture, so that the picture's hills hide what is drawn next.
#include "picture_depth.glsl"

void main() {
    gl_FragDepth = (1.0 - near_far.x / picture_distance()) * near_far.y / (near_far.y - near_far.x);
}

#version 120
#include "picture_depth.glsl"
uniform vec4 p3d_ColorScale;
uniform float over_a_picture;
varying vec4 colour;
varying float ahead;

void main() {
    if (over_a_picture > 0.0 && ahead > picture_distance(gl_FragCoord.xy)) {
        discard;
    }
    gl_FragColor = vec4(colour.rgb * p3d_ColorScale.rgb, colour.a);
}

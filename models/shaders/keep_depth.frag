#version 120
// Copies the depth of a sketch. If that was drawn over a valley, all that it holds counts as nearest.
uniform sampler2D sketched;
uniform sampler2D valley;
uniform float is_over_a_valley;
varying vec2 uv;

void main() {
    float depth = texture2D(sketched, uv).r;
    gl_FragDepth = is_over_a_valley > 0.0 ? step(1.0, depth) * texture2D(valley, uv).r : depth;
}

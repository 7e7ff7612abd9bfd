#version 120
// A card over a part of the window, at the depth that a figure in its place would have.
uniform vec4 area;  // left, bottom, right and top, as shares of the window
uniform float depth;
uniform float nearer;
attribute vec4 p3d_Vertex;
varying vec2 uv;

void main() {
    uv = p3d_Vertex.xz * 0.5 + 0.5;
    gl_Position = vec4(mix(area.xy, area.zw, uv) * 2.0 - 1.0, mix(depth, 1.0, 0.97) - 2.0 * nearer, 1.0);
}

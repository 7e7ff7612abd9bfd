#version 120
// A card that fills the window with a picture of another shape, whose middle is kept and whose edges are cut off.
attribute vec4 p3d_Vertex;
uniform float widening;
varying vec2 uv;

void main() {
    gl_Position = vec4(p3d_Vertex.xz, 0.0, 1.0);
    uv = p3d_Vertex.xz * vec2(widening, 1.0) / max(widening, 1.0) * 0.5 + 0.5;
}

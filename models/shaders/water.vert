#version 120
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelViewMatrix;
uniform float clear_air;
attribute vec4 p3d_Vertex;
varying vec2 place;
varying float far;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    place = p3d_Vertex.xy;
    far = min(length((p3d_ModelViewMatrix * p3d_Vertex).xyz) / 520.0 / clear_air, 1.0);
}

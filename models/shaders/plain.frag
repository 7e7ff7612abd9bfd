#version 120
uniform vec4 p3d_ColorScale;
varying vec3 colour;

void main() {
    gl_FragColor = vec4(colour * p3d_ColorScale.rgb, 1.0);
}

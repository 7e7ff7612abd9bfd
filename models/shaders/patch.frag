#version 120
uniform sampler2D p3d_Texture0;
uniform vec4 p3d_ColorScale;
varying vec2 uv;

void main() {
    gl_FragColor = texture2D(p3d_Texture0, uv) * vec4(p3d_ColorScale.rgb, 1.0) * p3d_ColorScale.a;
}

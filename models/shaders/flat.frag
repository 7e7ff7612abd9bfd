#version 120
varying vec4 colour;
varying vec2 uv;  // 0 on a solid shape; -1 to 1 across a glow

void main() {
    float glow = max(1.0 - length(uv), 0.0);
    gl_FragColor = vec4(colour.rgb, colour.a * glow * glow);
}

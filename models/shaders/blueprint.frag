#version 120
// A face with a line round it, one pixel wide. The colour comes out multiplied by its alpha.
uniform vec4 edge;
uniform float line;
varying vec4 colour;
varying vec2 uv;

void main() {
    vec2 pixels = (0.5 - abs(uv - 0.5)) / fwidth(uv);
    float on_the_line = clamp(line + 0.5 - min(pixels.x, pixels.y), 0.0, 1.0) * edge.a;
    gl_FragColor = mix(vec4(colour.rgb * colour.a, colour.a), vec4(edge.rgb, 1.0), on_the_line);
}

#version 120
// A pit's walls and floor. A vertex has its layer's colour, and in alpha how bright the wall is there.
uniform vec3 wall;
uniform vec4 grid;
varying vec4 colour;
varying vec2 uv;

void main() {
    vec2 line = max(1.0 - abs(fract(uv + 0.5) - 0.5) / fwidth(uv), 0.0);
    vec3 own = mix(wall * colour.a, grid.rgb, line.x * grid.a);
    gl_FragColor = vec4(mix(own, colour.rgb, line.y), 1.0);
}

#version 120
// The grid is worked out for each pixel, so it stays one smooth pixel wide at any size or angle.
uniform float rim;
uniform vec4 grid;
uniform vec3 spawn_rows;
uniform vec3 limit_line;
varying vec3 colour;
varying vec2 cell;

void main() {
    vec2 pixel = fwidth(cell);
    vec2 from_line = abs(fract(cell + 0.5 - pixel * 0.5) - 0.5) / pixel;
    vec3 own = mix(colour, grid.rgb, grid.a * max(1.0 - min(from_line.x, from_line.y), 0.0));
    own = cell.y > rim ? spawn_rows : own;
    float dash = step(abs(fract(cell.x * 2.0) - 0.5), 0.3);
    float limit = clamp(1.5 - abs(cell.y - rim) / pixel.y, 0.0, 1.0);
    gl_FragColor = vec4(mix(own, limit_line, dash * limit), 1.0);
}

#version 120
uniform sampler2D p3d_Texture0;  // a texel for each cell; its alpha is half the brightness of the cell's seam
uniform vec3 grid;  // the columns, the rows, and the share of a cell that its seam takes
varying vec2 uv;

void main() {
    vec4 cell = texture2D(p3d_Texture0, uv);
    vec2 within = fract(uv * grid.xy);
    float face = step(within.x, 1.0 - grid.z) * step(grid.z, within.y);
    gl_FragColor = vec4(cell.rgb * mix(2.0 * cell.a, 1.0, face), 1.0);
}

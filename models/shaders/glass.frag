#version 120
// A see-through face with a solid edge, which is the same in pixels however far away it is.
uniform vec4 p3d_ColorScale;
uniform vec3 edge;
uniform float reach;
uniform float line;  // its width is this times its weight
uniform float weight;
uniform float stripes;
varying vec4 colour;
varying vec2 uv;

void main() {
    vec2 inside = 0.5 - abs(uv - 0.5);
    vec2 pixels = inside / fwidth(uv);
    float from_edge = min(pixels.x, pixels.y) - line * weight;
    float edged = step(max(inside.x, inside.y), reach);
    float stripe = stripes * step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / (9.0 * line)));
    bool pale = colour.g > 0.85 * max(colour.r, colour.b) && min(colour.r, colour.b) > 0.55;
    vec4 fill = vec4(mix(colour.rgb, pale ? vec3(0.2, 0.25, 0.4) : edge, stripe * 0.7), colour.a);
    // A dark line beside the edge keeps it plain on the palest layers.
    fill = mix(fill, vec4(0.05, 0.07, 0.13, 0.6 * p3d_ColorScale.a), clamp(1.7 - from_edge, 0.0, 1.0) * edged);
    gl_FragColor = mix(fill, vec4(edge, p3d_ColorScale.a), clamp(0.5 - from_edge, 0.0, 1.0) * edged);
    gl_FragColor.a *= gl_FrontFacing ? 1.0 : 0.35;
}

#version 120
// What shows through is the reflected valley in a backdrop, and the lake's bed when exploring.
uniform vec3 lake;
uniform vec3 haze;
uniform vec3 horizon;
uniform sampler2D columns;
uniform vec2 columns_size;
varying vec2 place;
varying float far;

void main() {
    float row = floor(place.y * 1.8);
    float ripple = floor(place.x * 0.4 + fract(row * 0.618));
    float glint = step(0.96, fract(fract(ripple * 0.731 + row * 0.377) * (ripple * 1.3 + row * 2.9 + 17.0)));
    vec3 colour = lake * mix(vec3(1.0), vec3(1.9, 1.35, 1.1), texture2D(columns, place / columns_size).a);
    gl_FragColor = vec4(mix(colour + glint * horizon * 0.2, haze, far * far * 0.6), 0.76 - far * 0.5);
}

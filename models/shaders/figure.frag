#version 120
uniform sampler2D picture_depth;
uniform vec2 pixel_size;
uniform vec2 furthest;  // what to multiply the picture's depth by and add to it, for the last that shows
uniform float nearer;
varying vec4 colour;

void main() {
    float depth = texture2D(picture_depth, gl_FragCoord.xy * pixel_size).r;
    if (gl_FragCoord.z + nearer > depth * furthest.x + furthest.y) {
        discard;
    }
    gl_FragColor = colour;
}

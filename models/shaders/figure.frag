#version 120
uniform sampler2D picture_depth;
uniform vec2 pixel_size;
uniform vec2 furthest;  // what to multiply the picture's depth by and add to it, for the last that shows
varying vec4 colour;

void main() {
    if (gl_FragCoord.z > texture2D(picture_depth, gl_FragCoord.xy * pixel_size).r * furthest.x + furthest.y) {
        discard;
    }
    gl_FragColor = colour;
}

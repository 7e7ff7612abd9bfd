#version 120
// All the village's figures are one mesh, and each has its own matrix.
#include "daylight.glsl"
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 p3d_ColorScale;
uniform mat4 places[50];
uniform vec3 eye;
uniform float over_a_picture;  // 1 if the camera is the picture's, which is to_clip, and not the scene's
uniform mat4 to_clip;
uniform float nearer;  // how much is taken off its depth
uniform float glow;  // above 0, it is a light of this strength
attribute vec4 p3d_Vertex;
attribute vec4 p3d_Color;
attribute vec4 surface;  // its normal plus 1; then its kind, plus 4 for each figure before its own
varying vec4 colour;

void main() {
    mat4 place = places[int(surface.w / 4.0)];
    vec4 at = place * p3d_Vertex;
    gl_Position = over_a_picture > 0.0 ? to_clip * at : p3d_ModelViewProjectionMatrix * at;
    // Over a picture it lies behind everything else that is drawn.
    gl_Position.z = mix(gl_Position.z, gl_Position.w, over_a_picture * 0.97) - 2.0 * nearer * gl_Position.w;
    vec3 normal = mat3(place) * (surface.xyz - 1.0);
    vec3 solid = lit(p3d_Color, at.xyz, normal, mod(surface.w, 4.0), 2.0 * distance(at.xyz, eye));
    colour = glow > 0.0 ? vec4(p3d_Color.rgb, p3d_Color.a * glow) : vec4(solid, 1.0);
    colour.rgb *= p3d_ColorScale.rgb;
}

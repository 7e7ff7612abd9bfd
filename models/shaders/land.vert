#version 120
#include "daylight.glsl"
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelViewMatrix;
uniform float mirror;   // the height to reflect in, or 0
uniform float behind;   // 1 puts it behind whatever is drawn with 0
attribute vec4 p3d_Vertex;
attribute vec4 p3d_Color;
attribute vec4 surface;    // its normal plus 1, and its kind
varying vec3 colour;

void main() {
    vec4 at = p3d_Vertex;
    at.z = mirror > 0.0 ? 2.0 * mirror - max(at.z, mirror) : at.z;
    gl_Position = p3d_ModelViewProjectionMatrix * at;
    gl_Position.z = mix(gl_Position.z, gl_Position.w, behind * 0.97);
    colour = lit(p3d_Color, p3d_Vertex.xyz, surface.xyz - 1.0, surface.w, length((p3d_ModelViewMatrix * at).xyz));
}

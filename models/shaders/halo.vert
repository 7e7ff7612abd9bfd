#version 120
// A glow that faces the camera. It stands a little nearer than its lamp, so that the lamp's wall cannot cut it.
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform float lanterns;
attribute vec4 p3d_Vertex;  // the lamp's middle
attribute vec4 p3d_Color;
attribute vec2 p3d_MultiTexCoord0;
varying vec4 colour;
varying vec2 uv;

void main() {
    vec4 at = p3d_ModelViewMatrix * p3d_Vertex;
    float away = length(at.xyz);
    // Close by it would fill the window, so it shrinks to nothing.
    float radius = 3.4 * smoothstep(4.0, 16.0, away) * step(0.01, lanterns);
    at.xyz *= 1.0 - 2.4 / away;
    at.xy += p3d_MultiTexCoord0 * radius;
    gl_Position = p3d_ProjectionMatrix * at;
    colour = vec4(p3d_Color.rgb, p3d_Color.a * lanterns);
    uv = p3d_MultiTexCoord0;
}

#version 120
// A dome as far away as can be. Below the horizon it is mirrored, for the lake to reflect.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec3 sky_top;
uniform vec3 sky_middle;
uniform vec3 horizon;
uniform vec3 halo;
uniform vec3 to_disc;
uniform float horizon_dip;
attribute vec4 p3d_Vertex;
varying vec3 colour;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(p3d_Vertex.xyz, 0.0);
    gl_Position.z = gl_Position.w * 0.999999;
    float up = abs(p3d_Vertex.z + horizon_dip) / (1.0 + horizon_dip * 3.0);
    colour = mix(mix(horizon, sky_middle, smoothstep(0.01, 0.14, up)), sky_top, smoothstep(0.07, 0.3, up));
    colour = mix(colour, sky_middle, smoothstep(0.3, 0.7, -p3d_Vertex.z));
    colour += halo * (1.1 - colour) * 0.5 * exp(-8.0 * distance(vec3(p3d_Vertex.xy, abs(p3d_Vertex.z)), to_disc));
}

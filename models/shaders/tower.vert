#version 120
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec3 to_sun;
uniform vec3 sun;
uniform vec3 ambient;
uniform float lanterns;
uniform vec3 low_lantern;  // each has a twin on the left
uniform vec3 high_lantern;
attribute vec4 p3d_Vertex;
attribute vec3 p3d_Normal;
attribute vec4 p3d_Color;  // linear; alpha 0 shines by itself
varying vec3 colour;

float glow_from(vec3 lantern) {
    // A vertex on the middle line must take one of the twins too, so sign(), which gives 0 there, will not do.
    float side = p3d_Vertex.x < 0.0 ? -1.0 : 1.0;
    vec3 way = vec3(lantern.x * side, lantern.y - 1.6, lantern.z) - p3d_Vertex.xyz;
    float near = max(1.0 - length(way) / 9.0, 0.0);
    return near * near * clamp(dot(normalize(way), p3d_Normal) * 0.65 + 0.35, 0.0, 1.0);
}

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    // The sun is pulled round to the front a little, so that the face of the tower is never dull.
    float facing = max(dot(p3d_Normal, normalize(to_sun - vec3(0.0, 0.25, 0.0))), 0.0);
    vec3 light = ambient * (0.72 + 0.28 * p3d_Normal.z) + sun * facing;
    light += vec3(2.4, 1.2, 0.36) * lanterns * (glow_from(low_lantern) + glow_from(high_lantern));
    colour = pow(p3d_Color.rgb * mix(vec3(1.0), light, p3d_Color.a), vec3(1.0 / 2.2));
}

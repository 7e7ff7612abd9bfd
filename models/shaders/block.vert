#version 120
// Blocks are animated by uniforms alone, so that no mesh is rebuilt while they move.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 p3d_ColorScale;
uniform float travel;  // how far each block has gone along its drift
uniform float shrink;  // 0 to 1; blocks with a later delay start later
uniform float flash;   // how white the blocks that take a flash are
uniform float fade;    // 0 to 1, towards dull grey

attribute vec4 p3d_Vertex;
attribute vec4 p3d_Color;
attribute vec2 p3d_MultiTexCoord0;
attribute vec3 centre;
attribute vec3 drift;
attribute vec2 flash_delay;

varying vec3 colour;
varying vec2 uv;

void main() {
    float gone = clamp(shrink * 2.0 - flash_delay.y, 0.0, 1.0);
    vec3 at = centre + (p3d_Vertex.xyz - centre) * (1.0 - gone * gone) + drift * travel;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(at, 1.0);
    vec3 own = mix(p3d_Color.rgb, vec3(1.0), flash * flash_delay.x);
    own = mix(own, vec3(0.5, 0.53, 0.62) * (0.3 + dot(own, vec3(0.2, 0.35, 0.1))), fade);
    colour = own * p3d_Color.a * p3d_ColorScale.rgb;  // alpha is the shade of the block's face
    uv = p3d_MultiTexCoord0;
}

// A small flat cube on the overlay, with a glow round it.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 p3d_ColorScale;
attribute vec4 p3d_Vertex;
attribute vec4 p3d_Color;
attribute vec2 p3d_MultiTexCoord0;  // 0 on the cube itself
attribute vec4 own;
varying vec4 colour;
varying vec2 uv;

// The middle's y runs down the page.
void put_the_cube(vec2 middle, float radius, float glow_radius, float tilt) {
    vec2 corner = p3d_Vertex.xz * (p3d_MultiTexCoord0.x == 0.0 ? radius : glow_radius);
    vec2 at = middle + mat2(cos(tilt), sin(tilt), -sin(tilt), cos(tilt)) * corner;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(at.x, 0.0, -at.y, 1.0);
    colour = p3d_Color * p3d_ColorScale;
    uv = p3d_MultiTexCoord0;
}

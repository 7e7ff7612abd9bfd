// How far away each pixel of a picture of the valley is.
uniform sampler2D picture_depth;
uniform vec2 window_size;
uniform vec2 near_far;
uniform float depth_margin;

// It is a little further than the truth, so that what lies on a surface is not hidden by it.
float picture_distance(vec2 pixel) {
    float depth = texture2D(picture_depth, pixel / window_size).r;
    float away = near_far.x * near_far.y / (near_far.y - depth * (near_far.y - near_far.x));
    return away * depth_margin;
}

// The light on a corner of a valley's block. It is worked out at the corners: in software, pixels are dear.
uniform vec3 to_sun;
uniform vec3 sun;
uniform vec3 ambient;
uniform vec3 haze;
uniform vec3 horizon;
uniform vec3 sky_middle;
uniform float lanterns;
uniform float clear_air;  // how many times further than usual the eye can see
uniform float water;      // its height
uniform sampler2D columns;  // shadow height, sheltering height, lamplight, nearness of land
uniform vec2 columns_size;

// The paint's alpha is the corner's shade. The kind is 1 for a cloud, 2 for a lamp, 3 for a built block.
vec3 lit(vec4 paint, vec3 place, vec3 normal, float kind, float away) {
    float cloud = float(kind == 1.0), height = place.z;
    vec4 column = texture2DLod(columns, (place.xy + normal.xy * 0.5) / columns_size, 0.0);
    float sunny = smoothstep(-0.7, 0.4, height - column.r * 51.0);
    float open = 1.0 - 0.3 * clamp((column.g * 51.0 - height) * 0.4, 0.0, 1.0);
    vec3 light = ambient * (0.84 + 0.16 * normal.z) * open + sun * max(dot(normal, to_sun), 0.0) * sunny;
    light += vec3(2.0, 1.0, 0.3) * lanterns * column.b + cloud * (sky_middle * sky_middle + horizon * horizon) * 0.27;
    // What a player has built keeps its colour in the shade and at night, as if the village lit it.
    light += vec3(0.13, 0.095, 0.04) * float(kind == 3.0);
    // By day the sun comes in at the windows, so that a room is warm and not grey.
    light += vec3(1.0, 0.7, 0.3) * (1.0 - lanterns) * (1.0 - sunny) * column.b;
    light *= 1.0 - vec3(0.42, 0.3, 0.16) * clamp(water - height, 0.0, 2.2);
    vec3 colour = min(paint.rgb * sqrt(light * paint.a) * 1.04, 1.0);

    float far = max(away / clear_air - 50.0, 0.0) / 470.0;
    float hazy = 1.0 - 1.0 / (1.0 + far * sqrt(far));
    colour = mix(colour, mix(haze, horizon, smoothstep(0.6, 1.2, hazy)), hazy * (1.0 - 0.6 * cloud));
    return mix(colour, vec3(1.15, 0.9, 0.45), float(kind == 2.0) * lanterns);
}

"""The shaders that draw a sheet's quads, in what OpenGL 3.3 and WebGL 2 have in common.

Each renderer puts its own lines first. They give the version, `to_clip`, and `encoded`, from linear light to
what its target stores.
"""

VERTEX = """
in vec4 box;
in vec4 detail;
in vec4 ink;
in float shape;
out vec2 spot;
flat out vec2 half_size;
flat out vec4 quad_detail;
flat out vec4 quad_ink;
flat out int quad_shape;

void main() {
    quad_shape = int(shape);
    half_size = (box.zw - box.xy) / 2.0;
    float soft_edge = quad_shape == 0 ? 0.0 : 0.15;
    spot = (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0) * (half_size + soft_edge);
    gl_Position = to_clip * vec4((box.xy + box.zw) / 2.0 + spot, 0, 1);
    quad_detail = detail;
    quad_ink = ink;
}
"""
FRAGMENT = """
uniform sampler2D atlas;
uniform float opacity;
in vec2 spot;
flat in vec2 half_size;
flat in vec4 quad_detail;
flat in vec4 quad_ink;
flat in int quad_shape;
out vec4 pixel;

float outside_plate(vec2 at, vec2 reach, float radius) {
    vec2 beyond = abs(at) - reach + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

float outside_arrow(vec2 at) {
    float neck = half_size.x - half_size.y;
    float tip = max((at.x + abs(at.y) - half_size.x) * 0.7071, neck - at.x);
    vec2 reach = half_size - half_size.y * vec2(0.25, 0.6);
    float shaft = outside_plate(at + vec2(half_size.y / 4.0, 0), reach, 0.0);
    return min(tip, max(shaft, (at.x + abs(at.y) - half_size.x) * 0.7071));
}

void main() {
    vec2 texel = mix(quad_detail.xy, quad_detail.zw, spot / half_size / 2.0 + 0.5);
    float cover = texture(atlas, texel / vec2(textureSize(atlas, 0)), -0.5).r;  // half a level sharper
    float pixel_size = length(fwidth(spot)) * 0.7071;
    if (quad_shape == 1) {
        cover = 0.5 - outside_plate(spot, half_size, quad_detail.x) / pixel_size;
    } else if (quad_shape == 2) {
        cover = 0.5 - (outside_arrow(spot * vec2(quad_detail.x, 1)) + quad_detail.y) / pixel_size;
    } else if (quad_shape == 3) {
        float lit = 1.0 - smoothstep(quad_detail.x, quad_detail.y, degrees(atan(radians(length(spot)))));
        cover = 1.0 - lit * lit;  // squared, as the eye would see an even ramp of light as a hard edge
    }
    pixel = encoded(vec4(quad_ink.rgb, quad_ink.a * clamp(cover, 0.0, 1.0) * opacity));
}
"""

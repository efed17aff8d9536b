#version 330 core
// One triangle that covers the viewport, with coordinates that the host has
// worked out in double precision for the viewport's top-left and bottom-right.
uniform vec4 corners;
out vec2 place;

void main() {
    vec2 share = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    place = corners.xy + share * (corners.zw - corners.xy);
    gl_Position = vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
}

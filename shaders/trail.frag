#version 330 core
// Makes a trail's history from a picture and the history before. The first two
// channels are the picture's. The third is the square root of a glow where life
// has been, and the fourth is the tone times how near to calm the cell is.
uniform sampler2D samples;
uniform sampler2D history;
uniform vec4 toHistory; // scale, then offset
// What the glow loses, the least that is left, and the age added.
uniform vec3 change;
uniform vec4 kept; // the left, top, right and bottom of what the history holds
in vec2 place;
layout(location = 0) out vec4 next;

void main() {
    vec2 tone = texture(samples, place).{{if .Inks}}aa{{else}}rg{{end}};
    vec2 at = place * toHistory.xy + toHistory.zw;
    // Where there is no history, cells are old and have left no trail.
    bool known = all(greaterThan(at, kept.xy)) && all(lessThan(at, kept.zw));
    // The filter must not reach what lies outside.
    vec2 inset = 0.5 / vec2(textureSize(history, 0));
    vec4 held = texture(history, min(max(at, kept.xy + inset), kept.zw - inset));
    vec4 old = known ? held : vec4(tone, 0.0, tone.x);
    // A cell that is erased between generations leaves no trail either.
    float glow = change.z > 0.0 ? max(old.b, min(2.0 * sqrt(old.r), 1.0)) : old.b;
    glow = max(glow - change.x, min(glow, change.y));
    float calm = old.a / max(old.r, 0.1);
    float age = old.r > 0.1 ? min(calm * calm + change.z, 1.0) : 0.0;
    next = vec4(tone, glow, tone.x * sqrt(age));
}

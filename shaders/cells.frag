#version 430 core
// Draws density samples. The place is in cells when they are crisp, and in
// samples otherwise, from a whole one near the view.
layout(binding = 0) uniform sampler2D samples;
// A block, because a variant that ignores a plain uniform may not be given it.
layout(binding = 0, std140) uniform Layer {
    vec4 toTexture; // scale, then offset
    vec3 ramp[4]; // dead, sparse, medium, alive
    vec4 changing;
    vec4 line; // colour and strength
    float pixels; // in one unit of place
    float spread; // of the two taps, in samples
    float lift; // of the middle tones
    float toe; // the tone that is fully the sparse colour
};
in vec2 place;
out vec4 colour;

vec2 tap(vec2 at) {
    return texture(samples, at).rg;
}

void main() {
    // Blend across just the pixel that holds a border, which is the exact
    // share of the pixel that each sample covers.
    vec2 border = floor(place + 0.5);
    vec2 past = (place - border) * pixels;
    vec2 at = (border + clamp(past, -0.5, 0.5)) * toTexture.xy + toTexture.zw;
    float sampled = float(all(lessThanEqual(abs(at - 0.5), vec2(0.5))));
{{- if .Crisp}}
    vec2 tone = sampled * tap(at);
    vec3 shade = mix(ramp[0], ramp[3], tone.x);
    float cover = tone.x;
{{- else}}
    // One tap is sharp where a pixel meets a sample's centre and soft between,
    // which beats into moire. Two taps apart are equally soft everywhere.
    vec2 apart = spread * toTexture.xy;
    vec2 tone = 0.5 * sampled * (tap(at - apart) + tap(at + apart));
    float level = tone.x + lift * tone.x * (1.0 - tone.x);
    vec3 climb = clamp(vec3(level / toe, (level - 0.25) / 0.45, (level - 0.7) / 0.3), 0.0, 1.0);
    vec3 shade = mix(mix(mix(ramp[0], ramp[1], climb.x), ramp[2], climb.y), ramp[3], climb.z);
    float cover = 0.6 * climb.x + 0.4 * level;
{{- end}}
{{- if .Activity}}
    shade = mix(ramp[0], mix(ramp[3], changing.rgb, min(tone.y / max(tone.x, 0.001), 1.0)), cover);
{{- end}}
{{- if .Lines}}
    // The line is the pixel after each border, wherever in it the border falls.
    bvec2 onLine = lessThan(abs(past - 0.499), vec2(0.5));
    shade = mix(shade, line.rgb, any(onLine) ? line.a : 0.0);
{{- end}}
    colour = {{if .Ghost}}changing * (0.7 * cover){{else}}vec4(shade, 1.0){{end}};
}

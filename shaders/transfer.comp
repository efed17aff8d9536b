#version 430 core
// Moves whole tiles between a page and a buffer. An invocation takes some rows of one.
{{template "tiles.glsl"}}
{{template "ledger.glsl" names "TO_PAGE"}}
layout(local_size_x = {{.GroupSize}}) in;

const int ROWS = {{.Rows}}, PLANES = {{.Planes}};
const uint BANDS = uint(TILE / ROWS);

// place counts tiles in the buffer.
struct Move {
    uint slot, place;
};

layout(binding = 0, rgba32ui) uniform uimage2D page;
layout(binding = 0, std430) readonly buffer Moves { uvec4 movesHeader; Move moves[]; };
layout(binding = 1, std430) buffer Texels { uvec4 texelsHeader; uvec4 texels[]; };

void main() {
    uint index = gl_GlobalInvocationID.x / BANDS;
    if (index >= ITEMS) {
        return;
    }
    Move move = moves[index];
    int start = 2 * TILE * PLANES * int(move.place);
    int first = 2 * ROWS * int(gl_GlobalInvocationID.x & (BANDS - 1u)), end = first + 2 * ROWS;
    for (int plane = 0; plane < PLANES; plane++, start += 2 * TILE) {
        uint slot = planeOf(move.slot, plane);
        if (TO_PAGE != 0u) {
            for (int i = first; i < end; i++) {
                imageStore(page, texelOf(slot, i >> 1, i & 1), texels[start + i]);
            }
        } else {
            for (int i = first; i < end; i++) {
                texels[start + i] = imageLoad(page, texelOf(slot, i >> 1, i & 1));
            }
        }
    }
    if (first == 0) {
        addToLedger(receiptFor(movesHeader.x + texelsHeader.x + stampOfPage(page)));
    }
}

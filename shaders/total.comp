#version 430 core
// Adds up the tiles' populations after a pass. An invocation takes one
// generation of some tiles.
{{template "schedule.glsl"}}
{{template "ledger.glsl" names "TILES" "SIDE" "LONGEST_PASS" "FIRST_TOTAL"}}
layout(local_size_x = {{.GroupSize}}) in;

const uint TILES_EACH = {{.Rows}}u;

// Each has a low and a high half. They only ever grow, and the host takes differences.
layout(binding = 4, std430) buffer Totals { uvec4 totalsHeader; uvec2 totals[]; };

void main() {
    uint generation = gl_GlobalInvocationID.x & 15u;
    uint first = (gl_GlobalInvocationID.x >> 4) * TILES_EACH;
    uint end = generation < LONGEST_PASS ? min(first + TILES_EACH, TILES) : 0u;
    uint sum = 0u;
    for (uint tile = first; tile < end; tile++) {
        uint index = 2u * tile + SIDE;
        sum += (states[index] & COUNTED) != 0u ? populations[index * LONGEST_PASS + generation] : 0u;
    }
    if (sum != 0u) {
        uint before = atomicAdd(totals[FIRST_TOTAL + generation].x, sum);
        if (before + sum < before) {
            atomicAdd(totals[FIRST_TOTAL + generation].y, 1u);
        }
    }
    if (gl_LocalInvocationID.x == 0u) {
        addToLedger(receiptFor(statesHeader.x + populationsHeader.x + totalsHeader.x));
    }
}

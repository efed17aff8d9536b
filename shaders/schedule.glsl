// What the shaders of a pass share. Package tiles defines the State.
//
// Each tile has a state for each side, at 2 * tile + side. Its low byte says in
// which parts the tile is alive, and the next in which it changed. The parts
// are 1 for anywhere, then near the top, bottom, left and right.
const uint LIVE = 0xffu, CHANGED = 0xff00u;
const uint STALE = 0x10000u, ALTERED = 0x20000u, COUNTED = 0x40000u, STEPPED = 0x80000u;

layout(binding = 1, std430) buffer States {
    uvec2 statesHeader;
    // These only ever grow, and the host takes differences.
    uint sleepers, resting;
    uint states[];
};

// A Launch is the arguments of an indirect dispatch, and the length of its list.
struct Launch {
    uint groupsX, groupsY, groupsZ, count;
};

// A page has two lists of jobs: tiles away from dead edges, and tiles near them.
// Each has two launches, so that one can be cleared while the other is filled.
// An entry is a job's index. Bit 16 + n says that its nth source is blank, and
// bit 25 that its target is.
layout(binding = 2, std430) buffer Queue {
    uvec4 queueHeader;
    Launch launches[4];
    uint entries[];
};

// Each state has the tile's population in every generation of its last pass.
layout(binding = 3, std430) buffer Populations { uvec4 populationsHeader; uint populations[]; };

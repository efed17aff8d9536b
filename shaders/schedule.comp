#version 430 core
// Decides which tiles of a range the next pass must step, and lists them for an
// indirect dispatch. It follows the rule of package tiles: a tile sleeps unless
// something within its reach changed in the last pass.
{{template "schedule.glsl"}}
// SIDE is the one to write. PER_TILE and GROUP_SIZE count the step kernel's
// invocations, and the receipts are those of its two lists.
{{template "ledger.glsl" names "FIRST_JOB" "FIRST_TILE" "SIDE" "OPTIONS" "LONGEST_PASS" "LAUNCH" "LIST_LENGTH"
    "PER_TILE" "GROUP_SIZE" "INNER_RECEIPT" "EDGE_RECEIPT"}}
layout(local_size_x = {{.GroupSize}}) in;

const uint TILES_EACH = {{.Rows}}u;

struct Links {
    int around[9]; // tiles, or -1 for none
    uint firstAcross, endAcross;
    uint flags; // bit n says that source n is a stand-in, and bit 9 picks the list
};

layout(binding = 0, std430) readonly buffer AllLinks { uvec4 linksHeader; Links links[]; };
layout(binding = 5, std430) readonly buffer Across { uvec4 acrossHeader; int across[]; };

const uint WAKE_ALL = 1u, WATCH_LIFE = 2u, WATCH_NOTHING = 4u, COUNT = 8u, COUNT_RESTING = 16u;

bool wants(uint option) {
    return (OPTIONS & option) != 0u;
}

uint sourceState(int tile) {
    return tile < 0 ? 0u : states[2u * uint(max(tile, 0)) + 1u - SIDE];
}

// What the invocation adds to the report, and what its listed jobs will add to the ledger
uint asleep = 0u, asleepAndAlive = 0u, owed = 0u;

bool woken, reached;
uint blanks;

// look takes in a source, given the parts of it that face the tile.
void look(uint state, uint facing, uint position) {
    woken = woken || (state >> 8 & facing) == facing;
    reached = reached || (state & facing) == facing;
    blanks |= (state & LIVE) == 0u ? position : 0u;
}

void enlist(uint entry, uint list) {
    uint index = atomicAdd(launches[LAUNCH + list].count, 1u);
    entries[list * LIST_LENGTH + index] = entry;
    atomicMax(launches[LAUNCH + list].groupsX, ((index + 1u) * PER_TILE + GROUP_SIZE - 1u) / GROUP_SIZE);
    owed += entry + (list == 0u ? INNER_RECEIPT : EDGE_RECEIPT);
}

void decide(uint job) {
    uint index = 2u * (FIRST_TILE + job) + SIDE;
    uint old = states[index];
    woken = wants(WAKE_ALL) || (old & STALE) != 0u || wants(COUNT) && (old & COUNTED) == 0u;
    reached = (old & LIVE) != 0u;
    blanks = reached ? 0u : 512u;
    look(sourceState(links[job].around[0]), 20u, 1u);
    look(sourceState(links[job].around[1]), 4u, 2u);
    look(sourceState(links[job].around[2]), 12u, 4u);
    look(sourceState(links[job].around[3]), 16u, 8u);
    look(sourceState(links[job].around[4]), 1u, 16u);
    look(sourceState(links[job].around[5]), 8u, 32u);
    look(sourceState(links[job].around[6]), 18u, 64u);
    look(sourceState(links[job].around[7]), 2u, 128u);
    look(sourceState(links[job].around[8]), 10u, 256u);
    for (uint i = links[job].firstAcross; i < links[job].endAcross; i++) {
        look(sourceState(across[i]), 1u, 0u);
    }

    // A blank tile that no life can reach needs no step to stay blank.
    bool awake = woken && reached;
    uint state = old & ALTERED | ((old & CHANGED) != 0u ? ALTERED : 0u);
    if (wants(WATCH_NOTHING)) {
        state |= STEPPED | 0x1f1fu;
    } else if (woken) {
        state |= (awake ? STEPPED : 0u) | (wants(COUNT) ? COUNTED : 0u);
        // With no comparison, whatever was alive is taken to change.
        state |= wants(WATCH_LIFE) ? (old & LIVE) << 8 : 0u;
    } else {
        state |= old & (LIVE | COUNTED);
    }
    states[index] = state;
    for (uint i = 0u; woken && wants(COUNT) && i < LONGEST_PASS; i++) {
        populations[index * LONGEST_PASS + i] = 0u;
    }
    if ((state & STEPPED) != 0u) {
        uint flags = links[job].flags;
        enlist(job | (blanks & ~(flags & 511u)) << 16, flags >> 9);
    }
    asleep += awake ? 0u : 1u;
    asleepAndAlive += !awake && (old & LIVE) != 0u ? 1u : 0u;
}

void main() {
    if (gl_GlobalInvocationID.x == 0u) {
        launches[2u - LAUNCH] = Launch(0u, 1u, 1u, 0u);
        launches[3u - LAUNCH] = Launch(0u, 1u, 1u, 0u);
    }
    uint job = FIRST_JOB + gl_WorkGroupID.x * gl_WorkGroupSize.x * TILES_EACH + gl_LocalInvocationID.x;
    uint decided = 0u;
    for (; decided < TILES_EACH && job < FIRST_JOB + ITEMS; decided++) {
        decide(job);
        job += gl_WorkGroupSize.x;
    }
    if (asleep != 0u) {
        atomicAdd(sleepers, asleep);
    }
    if (asleepAndAlive != 0u && wants(COUNT_RESTING)) {
        atomicAdd(resting, asleepAndAlive);
    }
    uint stamps = linksHeader.x + acrossHeader.x + queueHeader.x + statesHeader.x + populationsHeader.x;
    addToLedger(decided * receiptFor(stamps) - owed);
}

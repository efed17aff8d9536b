// What the two step kernels share.
//
// A Row is {{.Shape.Words}} words of cells and one word of halo, closed into a ring: the
// halo's low half is the 16 cells east of the row and its high half the 16 to
// the west. Where the halves meet the cells are wrong, and the damage spreads
// one cell a generation, so for 16 generations it stays inside the halo.
//
// Between load and store the words are interleaved: word i holds the cells
// whose x is i more than a multiple of WORDS. A cell's neighbours are then the
// same bit of the next words, and only the first and last need any shifting.
const int WORDS = {{.Shape.Words}};
const int GENERATIONS = {{.Generations}};
const int REACH = {{.Shape.Generations}};

struct Row {
    uvec4 {{range .Texels}}{{if .}}, {{end}}cells{{.}}{{end}};
    uint halo;
};

struct Job {
    ivec4 grid; // left, top, right and bottom of the universe, seen from the tile
    uint around[9];
    uint target;
    uint previous; // the target, or the blank slot if that holds nothing yet
};

layout(binding = 0, rgba32ui) uniform readonly uimage2D source;
layout(binding = 1, rgba32ui) uniform uimage2D target;
layout(binding = 0, std430) readonly buffer Jobs { Job jobs[]; };
layout(binding = 1, std430) buffer Outcomes { uint outcomes[]; };

// trade swaps blocks of bits between two words: one step of a transposition.
void trade(inout uint low, inout uint high, int by, uint mask) {
    uint crossed = (low >> (by & 31) ^ high) & mask;
    low ^= crossed << (by & 31);
    high ^= crossed;
}

// interleave is its own inverse. It moves cell 32*w + WORDS*b + i to bit
// WORDS*b + w of word i.
Row interleave(Row row) {
{{- range .Texels}}
    trade(row.cells{{.}}.x, row.cells{{.}}.y, 1, 0x55555555u);
    trade(row.cells{{.}}.z, row.cells{{.}}.w, 1, 0x55555555u);
    trade(row.cells{{.}}.x, row.cells{{.}}.z, 2, 0x33333333u);
    trade(row.cells{{.}}.y, row.cells{{.}}.w, 2, 0x33333333u);
{{- end}}
{{- if eq .Shape.Words 8}}
    trade(row.cells0.x, row.cells1.x, 4, 0x0f0f0f0fu);
    trade(row.cells0.y, row.cells1.y, 4, 0x0f0f0f0fu);
    trade(row.cells0.z, row.cells1.z, 4, 0x0f0f0f0fu);
    trade(row.cells0.w, row.cells1.w, 4, 0x0f0f0f0fu);
{{- end}}
    return row;
}

// westOfFirst gives the cells west of the first word's, from the last word.
uint westOfFirst(uint last, uint halo) {
    return last << WORDS | (last >> (31 - WORDS) & (firstBits(WORDS) - 1u)) | halo >> 31;
}

// eastOfLast gives the cells east of the last word's, from the first word.
uint eastOfLast(uint first, uint halo) {
    return first >> WORDS | (first & (firstBits(WORDS) - 1u)) << (31 - WORDS) | halo << 31;
}

// The invocation's strip of the tile.
int column;
ivec4 grid;
uvec3 slotsAbove, slotsBeside, slotsBelow; // west, own and east
uint targetSlot, previousSlot;
Row inside;

uvec3 slotsFrom(uint job, int first) {
    uvec3 slots = uvec3(jobs[job].around[first], jobs[job].around[first + 1], jobs[job].around[first + 2]);
    return WORDS == 8 ? slots : column == 0 ? slots.xyy : slots.yyz;
}

void begin(uint job, int strip) {
    column = WORDS == 8 ? 0 : strip;
    grid = jobs[job].grid;
    slotsAbove = slotsFrom(job, 0);
    slotsBeside = slotsFrom(job, 3);
    slotsBelow = slotsFrom(job, 6);
    targetSlot = jobs[job].target;
    previousSlot = jobs[job].previous;
{{- range .Texels}}
    inside.cells{{.}} = columnsOf(column + {{.}}, grid.x, grid.z);
{{- end}}
    inside.halo = (columnsOf(column + WORDS / 4, grid.x, grid.z).x & 0xffffu) |
        (columnsOf(column - 1, grid.x, grid.z).w & 0xffff0000u);
    inside = interleave(inside);
}

Row load(int y) {
    uvec3 slots = y < 0 ? slotsAbove : y < TILE ? slotsBeside : slotsBelow;
    Row row;
{{- range .Texels}}
    row.cells{{.}} = imageLoad(source, texelOf(slots.y, y, column + {{.}}));
{{- end}}
    uint west = imageLoad(source, texelOf(slots.x, y, (column + 1) & 1)).w;
    uint east = imageLoad(source, texelOf(slots.z, y, (column + WORDS / 4) & 1)).x;
    row.halo = (west & 0xffff0000u) | (east & 0xffffu);
    return interleave(row);
}

// clip kills the cells of row y that are outside the universe.
Row clip(Row row, int y) {
    uint kept = y >= grid.y && y < grid.w ? 0xffffffffu : 0u;
{{- range .Texels}}
    row.cells{{.}} &= inside.cells{{.}} & kept;
{{- end}}
    row.halo &= inside.halo & kept;
    return row;
}

// Sightings gathers where in the tile some bits were set. The parts are those
// of package tiles: 1 anywhere, then near the top, bottom, left and right.
struct Sightings {
    uint parts, west, east;
};
Sightings live = Sightings(0u, 0u, 0u), changed = Sightings(0u, 0u, 0u);

void sight(inout Sightings seen, uvec4 first, uvec4 last, int y) {
    uint parts = 1u | (y < REACH ? 2u : 0u) | (y >= TILE - REACH ? 4u : 0u);
    seen.parts |= anyOf(first | last) != 0u ? parts : 0u;
    seen.west |= first.x;
    seen.east |= last.w;
}

uint partsOf(Sightings seen) {
    bool nearLeft = column == 0 && (seen.west & firstBits(REACH)) != 0u;
    bool nearRight = column + WORDS / 4 == 2 && (seen.east & ~firstBits(32 - REACH)) != 0u;
    return seen.parts | (nearLeft ? 8u : 0u) | (nearRight ? 16u : 0u);
}

void store(Row row, int y) {
    row = interleave(clip(row, y));
{{- if .Watch}}
{{- range .Texels}}
    uvec4 difference{{.}} = row.cells{{.}} ^ imageLoad(target, texelOf(previousSlot, y, column + {{.}}));
{{- end}}
    sight(live, row.cells0, row.cells{{.FinalTexel}}, y);
    sight(changed, difference0, difference{{.FinalTexel}}, y);
{{- end}}
{{- range .Texels}}
    imageStore(target, texelOf(targetSlot, y, column + {{.}}), row.cells{{.}});
{{- end}}
}

void end(uint job) {
{{- if .Watch}}
    uint outcome = partsOf(live) | partsOf(changed) << 8;
    if (outcome != 0u) {
        atomicOr(outcomes[job], outcome);
    }
{{- end}}
}
{{range $phase, $logic := .Logic}}
// advance{{$phase}} takes a window of rows one generation on, leaving the results in
// the rows between the first and the last.
void advance{{$phase}}({{range $.Window}}{{if .}}, {{end}}inout Row row{{.}}{{end}}) {
{{$logic}}}
{{end}}

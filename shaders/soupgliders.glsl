// Removing gliders from a soup's arena.
//
// A cell's influence spreads one cell per generation. So a stride is exact if it
// starts with no cell within STRIDE of the edge, nor within CLEARANCE of the path of
// a removed glider. A cell that is there is a stray. If it is part of a glider, that
// is removed too, and otherwise the soup has outgrown the arena.
const int STRIDE = {{.Stride}};
const int CLEARANCE = STRIDE + 1;
const ivec2 MARGIN = ivec2((STRIDE + WORDS - 1) / WORDS * WORDS, STRIDE);
const int MOST_GLIDERS = 96;
const uint NONE = 0xffffffffu;

// The left, top, generation, and shape plus 512 times heading, of each removed glider
shared ivec4 removed[MOST_GLIDERS];
// The five rows about a stray
shared uint near[5 * WORDS];

// A heading is 4, plus 1 for east and 2 for south. It is 0 for no glider.
uint headingOf(uint shape) {
    return {{range $shape, $heading := .Headings}}shape == {{$shape}}u ? {{$heading}}u : {{end}}0u;
}

// bandsWithin gives the bands of row y that meet a box: its left, top, right and bottom, all included.
uint bandsWithin(ivec4 box, int y) {
    int first = max(box.x, 0) / WORDS, last = clamp(box.z, 0, SIZE.x - 1) / WORDS;
    bool meets = y >= box.y && y <= box.w && box.z >= 0 && box.x < SIZE.x;
    return meets ? 0xffffffffu << (first & 31) & 0xffffffffu >> (~last & 31) : 0u;
}

uint marginOf(int y) {
    return ~bandsWithin(ivec4(MARGIN, SIZE - MARGIN - 1), y);
}

ivec2 directionOf(ivec4 glider) {
    return (ivec2(glider.w >> 9, glider.w >> 10) & 1) * 2 - 1;
}

// clearanceOf is the box that must be empty for a removed glider to fly the next stride alone.
ivec4 clearanceOf(ivec4 glider, int generation) {
    int flown = generation - glider.z;
    ivec2 from = glider.xy + directionOf(glider) * (flown / 4);
    ivec2 to = glider.xy + directionOf(glider) * ((flown + STRIDE + 2) / 4);
    return ivec4(min(from, to) - CLEARANCE, max(from, to) + 2 + CLEARANCE);
}

// hasLeft says that a clearance will never again reach inside the margin.
bool hasLeft(ivec4 box, ivec2 direction) {
    return (direction.x > 0 ? box.x >= SIZE.x - MARGIN.x : box.z < MARGIN.x) ||
        (direction.y > 0 ? box.y >= SIZE.y - MARGIN.y : box.w < MARGIN.y);
}

// A stray is 32 times its row plus its band.
uint strayIn(uint bands, int y) {
    return bands != 0u ? uint(32 * y + findLSB(bands)) : NONE;
}

void shareIfNear(Row row, int y, uint stray) {
    int index = y - int(stray >> 5) + 2;
    if (index >= 0 && index < 5) {
{{- range $index, $field := .Fields}}
        near[index * WORDS + {{$index}}] = row.{{$field}};
{{- end}}
    }
}

// A 3x3 box can meet a stray in this many places.
const int PLACES = 3 * (WORDS + 2);

ivec2 cornerOf(int place, uint stray) {
    return ivec2(int(stray & 31u) * WORDS + place / 3, int(stray >> 5) + place - place / 3 * 3) - 2;
}

uint nearColumn(int x, int top) {
    int word = top * WORDS + (x & (WORDS - 1));
    uvec3 cells = uvec3(near[word], near[word + WORDS], near[word + 2 * WORDS]) >> (x / WORDS & 31) & 1u;
    return cells.x | cells.y << 3 | cells.z << 6;
}

// gliderAt gives 4096 times the place, plus the shape and heading of the glider there, or NONE.
uint gliderAt(int place, uint stray) {
    ivec2 corner = cornerOf(place, stray);
    uint found = NONE;
    if (all(greaterThanEqual(corner, ivec2(0))) && all(lessThan(corner + 2, SIZE))) {
        int top = corner.y - int(stray >> 5) + 2;
        uint shape = nearColumn(corner.x, top) | nearColumn(corner.x + 1, top) << 1 |
            nearColumn(corner.x + 2, top) << 2;
        uint heading = headingOf(shape);
        found = heading != 0u ? uint(place) << 12 | heading << 9 | shape : NONE;
    }
    return found;
}

void erase(inout Row row, int y, ivec4 glider) {
    int down = y - glider.y;
    toggle(row, wovenRow(uint(glider.w) >> (3 * down & 31), glider.x), down >= 0 && down < 3);
}

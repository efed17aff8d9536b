#version 430 core
// The soup kernel. A work group holds one soup's arena in registers, a few rows
// per invocation, and runs it until it settles or outgrows the arena. Then the GPU
// gives those lanes to the next soup. One that outgrew is listed for the next
// larger arena, where it starts again.
//
// Every branch round a barrier depends only on values that the whole group shares.
{{- define "soup barrier"}}memoryBarrierShared(); barrier();{{end}}
layout(local_size_x = {{.Lanes}}) in;
{{template "souprows.glsl" .}}
{{template "soupgliders.glsl" .}}
const int LEVEL = {{.Level}};
const bool LAST = {{.Last}};
// With the host's limit on a soup's words, these keep all loops together under the
// 65,535 iterations at which llvmpipe ends them.
const int MOST_GENERATIONS = 24576, MOST_LOOKING = 20000;

// The records and the first three outcomes are those of package soups.
const uint UNTOUCHED = 0u, SETTLED = 1u, UNFINISHED = 2u, OUTGROWN = 3u, RUNNING = 4u;
struct Result {
    uint outcome, generation, period, firstCell, cellCount, firstGlider, gliderCount;
};
struct Glider {
    uint place, generation, shape;
};

layout(binding = 0, std430) readonly buffer Soups { uvec2 soups[]; };
layout(binding = 1, std430) readonly buffer Starts { uvec2 starts[]; };
layout(binding = 2, std430) writeonly buffer Results { Result results[]; };
layout(binding = 3, std430) writeonly buffer Cells { uvec2 cells[]; };
layout(binding = 4, std430) writeonly buffer Gliders { Glider gliders[]; };
layout(binding = 5, std430) buffer Totals {
    // The words and gliders that soups asked room for
    uint cellTotal, gliderTotal;
    // The arguments of each later level's dispatch
    uint launches[];
};
// The soups of each later level
layout(binding = 6, std430) buffer Lists { uint lists[]; };
// The number of soups, and the room for words and for gliders
layout(location = 0) uniform uvec3 room;

// The latest generations at which the cells had changed, and had reached the margin
shared int changedAt, strayedAt;
shared uint firstStray, firstFound, wordCount;
shared uvec2 firstOutput;

uint placeOf(ivec2 place) {
    uvec2 fromMiddle = uvec2(place - SIZE / 2);
    return fromMiddle.x & 0xffffu | fromMiddle.y << 16;
}

void store(Row row, int y, inout uint next) {
{{- range $index, $field := .Fields}}
    if (row.{{$field}} != 0u) {
        cells[next++] = uvec2(placeOf(ivec2(32 * {{$index}}, y)), row.{{$field}});
    }
{{- end}}
}

void main() {
    int lane = int(gl_LocalInvocationID.x), y = lane * ROWS;
    uint soup = {{if .Level}}lists[uint(LEVEL - 1) * room.x + gl_WorkGroupID.x]{{else}}gl_WorkGroupID.x{{end}};
    if (lane == 0) {
        changedAt = 0;
        strayedAt = 0;
        wordCount = 0u;
    }
{{- range .Block}}
    Row row{{.}} = EMPTY, kept{{.}} = EMPTY;
    uint margin{{.}} = marginOf(y + {{.}});
{{- end}}

    uvec2 span = soups[soup];
    bool fits = true;
    for (uint i = 0u; i < span.y; i++) {
        uvec2 word = starts[span.x + i];
        ivec2 at = ivec2(bitfieldExtract(int(word.x), 0, 16), bitfieldExtract(int(word.x), 16, 16)) + SIZE / 2;
        fits = fits && at.x >= 0 && at.x + 32 <= SIZE.x && at.y >= 0 && at.y < SIZE.y;
        Row placed = plainRow(word.y, at.x);
{{- range .Block}}
        toggle(row{{.}}, placed, at.y == y + {{.}});
{{- end}}
    }
{{- range .Block}}
    row{{.}} = weave(row{{.}});
{{- end}}

    uint outcome = fits ? RUNNING : OUTGROWN;
    int generation = 0, looking = 0;
    // The generation of the kept rows, which is negative while they are of no use
    int keptAt = -1;
    bool repeats = false;
    // The gliders before firstNear have left for good.
    int gliderCount = 0, firstNear = 0;
    while (outcome == RUNNING) {
        if (lane == 0) {
            firstStray = NONE;
            firstFound = NONE;
        }
        {{template "soup barrier"}}
{{- range .Block}}
        uint barred{{.}} = margin{{.}};
{{- end}}
        looking += 12 + gliderCount - firstNear;
        for (int i = firstNear; i < gliderCount; i++) {
            ivec4 box = clearanceOf(removed[i], generation);
{{- range .Block}}
            barred{{.}} |= bandsWithin(box, y + {{.}});
{{- end}}
            firstNear += i == firstNear && hasLeft(box, directionOf(removed[i])) ? 1 : 0;
        }
        uint stray = NONE;
{{- range .Block}}
        stray = min(stray, strayIn(bandsOf(row{{.}}) & barred{{.}}, y + {{.}}));
{{- end}}
        if (stray != NONE) {
            atomicMin(firstStray, stray);
        }
        {{template "soup barrier"}}
        stray = firstStray;
        bool alone = firstNear == gliderCount;

        if (generation >= MOST_GENERATIONS || looking >= MOST_LOOKING) {
            outcome = UNFINISHED;
        } else if (stray != NONE) {
{{- range .Block}}
            shareIfNear(row{{.}}, y + {{.}}, stray);
{{- end}}
            {{template "soup barrier"}}
            for (int place = lane; place < PLACES; place += LANES) {
                atomicMin(firstFound, gliderAt(place, stray));
            }
            {{template "soup barrier"}}
            uint found = firstFound;
            if (found == NONE || gliderCount == MOST_GLIDERS) {
                outcome = OUTGROWN;
            } else {
                ivec4 glider = ivec4(cornerOf(int(found >> 12), stray), generation, int(found & 4095u));
{{- range .Block}}
                erase(row{{.}}, y + {{.}}, glider);
{{- end}}
                if (lane == 0) {
                    removed[gliderCount] = glider;
                }
                gliderCount++;
                // Otherwise a gun would seem to repeat.
                keptAt = -1;
                repeats = false;
            }
            {{template "soup barrier"}}
        } else if (repeats && alone) {
            outcome = SETTLED;
        } else {
            bool strayed;
            do {
                // Older soups keep their rows for longer, and so show longer periods.
                if (keptAt < 0 || generation - keptAt >= generation / 32) {
                    keptAt = generation;
{{- range .Block}}
                    kept{{.}} = row{{.}};
{{- end}}
                }
                for (int i = 0; i < STRIDE; i++) {
                    int boxes = 2 * (i & {{add .Turns -1}});
                    send(boxes, lane, row0);
                    send(boxes + 1, lane, row{{.FinalRow}});
                    {{template "soup barrier"}}
                    // The arena's first and last rows are empty, so each can stand for the row beyond the other.
                    Row above = receive(boxes + 1, lane == 0 ? LANES - 1 : lane - 1);
                    Row below = receive(boxes, lane == LANES - 1 ? 0 : lane + 1);
{{- if eq .Turns 1}}
                    {{template "soup barrier"}}
{{- end}}
                    advance(above, {{range .Block}}row{{.}}, {{end}}below);
                }
                generation += STRIDE;
                if ((0u{{range .Block}} | difference(row{{.}}, kept{{.}}){{end}}) != 0u) {
                    changedAt = generation;
                }
                if ((0u{{range .Block}} | bandsOf(row{{.}}) & margin{{.}}{{end}}) != 0u) {
                    strayedAt = generation;
                }
                {{template "soup barrier"}}
                repeats = changedAt != generation;
                strayed = strayedAt == generation;
            } while (alone && !repeats && !strayed && generation < MOST_GENERATIONS);
        }
    }

    bool passOn = outcome == OUTGROWN && !LAST;
    if (passOn) {
        if (lane == 0) {
            lists[uint(LEVEL) * room.x + atomicAdd(launches[3 * LEVEL], 1u)] = soup;
        }
    } else {
        {{template "soup barrier"}}
{{- range .Block}}
        row{{.}} = unweave(row{{.}});
{{- end}}
        uint next = atomicAdd(wordCount, 0u{{range .Block}} + wordsIn(row{{.}}){{end}});
        {{template "soup barrier"}}
        if (lane == 0) {
            firstOutput = uvec2(atomicAdd(cellTotal, wordCount), atomicAdd(gliderTotal, uint(gliderCount)));
        }
        {{template "soup barrier"}}
        uvec2 first = firstOutput, count = uvec2(wordCount, gliderCount);
        Result result = Result(UNTOUCHED, 0u, 0u, 0u, 0u, 0u, 0u);
        if (fits && all(lessThanEqual(first + count, room.yz))) {
            uint period = outcome == SETTLED ? uint(generation - keptAt) : 0u;
            result = Result(min(outcome, UNFINISHED), uint(generation), period, first.x, count.x, first.y, count.y);
            next += first.x;
{{- range .Block}}
            store(row{{.}}, y + {{.}}, next);
{{- end}}
            for (int i = lane; i < gliderCount; i += LANES) {
                ivec4 glider = removed[i];
                gliders[first.y + uint(i)] = Glider(placeOf(glider.xy), uint(glider.z), uint(glider.w & 511));
            }
        }
        if (lane == 0) {
            results[soup] = result;
        }
    }
}

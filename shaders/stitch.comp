#version 430 core
// Builds stand-ins for the neighbours that a step kernel cannot read as they
// are: those across a joined edge, and those in another texture. An invocation
// makes one row, so no two write the same texel.
{{template "tiles.glsl"}}
layout(local_size_x = 32) in;

struct StandIn {
    uint slot;
    uint base; // the slot itself if another texture has already added to it, else the blank one
    int top, bottom;
    uint firstPatch, endPatch;
};

struct Patch {
    ivec4 to; // left, top, right, bottom
    ivec2 start, across, down;
    uint from;
    uint upright;
};

layout(binding = 0, rgba32ui) uniform readonly uimage2D source;
layout(binding = 1, rgba32ui) uniform uimage2D target;
layout(binding = 0, std430) readonly buffer StandIns { StandIn standIns[]; };
layout(binding = 1, std430) readonly buffer Patches { Patch patches[]; };

// A row of a tile: 256 cells in two texels.
struct Line {
    uvec4 left, right;
};

Line loadLine(uint slot, int row) {
    return Line(imageLoad(source, texelOf(slot, row, 0)), imageLoad(source, texelOf(slot, row, 1)));
}

// rotate moves cell (x + by) & 255 to x.
Line rotate(Line line, int by) {
    line = (by & 128) != 0 ? Line(line.right, line.left) : line;
    line = (by & 64) != 0 ? Line(uvec4(line.left.zw, line.right.xy), uvec4(line.right.zw, line.left.xy)) : line;
    line = (by & 32) != 0 ? Line(uvec4(line.left.yzw, line.right.x), uvec4(line.right.yzw, line.left.x)) : line;
    Line next = Line(uvec4(line.left.yzw, line.right.x), uvec4(line.right.yzw, line.left.x));
    return Line(line.left >> (by & 31) | next.left << 1 << (~by & 31),
        line.right >> (by & 31) | next.right << 1 << (~by & 31));
}

void addSpan(inout Line line, Line cells, int left, int right) {
    line.left |= cells.left & columnsOf(0, left, right);
    line.right |= cells.right & columnsOf(1, left, right);
}

void main() {
    StandIn standIn = standIns[gl_WorkGroupID.x];
    int y = standIn.top + int(gl_GlobalInvocationID.y * 32u + gl_LocalInvocationID.x);
    if (y >= standIn.bottom) {
        return;
    }
    Line line = Line(imageLoad(target, texelOf(standIn.base, y, 0)), imageLoad(target, texelOf(standIn.base, y, 1)));
    for (uint i = standIn.firstPatch; i < standIn.endPatch; i++) {
        Patch piece = patches[i];
        int right = y >= piece.to.y && y < piece.to.w ? piece.to.z : piece.to.x;
        // Mirrored and turned patches move a cell at a time.
        int stride = piece.upright != 0u ? TILE : 1;
        ivec2 from = piece.start + (y - piece.to.y) * piece.down;
        for (int x = piece.to.x; x < right; x += stride) {
            addSpan(line, rotate(loadLine(piece.from, from.y), from.x - x), x, min(x + stride, right));
            from += piece.across;
        }
    }
    imageStore(target, texelOf(standIn.slot, y, 0), line.left);
    imageStore(target, texelOf(standIn.slot, y, 1), line.right);
}

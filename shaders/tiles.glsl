// A tile is 256x256 cells. Each of its rows is two RGBA32UI texels of 128
// cells, with the leftmost cell in bit 0 of .x. Its 512 texels lie row after
// row in a block 64 wide and 8 high, so that neighbouring rows share cache
// lines whether the texture is stored linearly or in blocks. A slot is named
// by the block's first texel, as x | y << 16.
//
// These shaders read cells only with imageLoad, which is defined out of range.
// They use no remainder operator, and mask every shift count that varies.
const int TILE = 256;

ivec2 texelOf(uint slot, int row, int column) {
    int place = int(slot) + (((row & 31) << 1) | column) + (((row >> 5) & 7) << 16);
    return ivec2(place & 0xffff, place >> 16);
}

// A tile with more states has a block for each plane, one below the other.
uint planeOf(uint slot, int plane) {
    return slot + (uint(plane) << 19);
}

// firstBits has its lowest count bits set, for any count.
uint firstBits(int count) {
    return count >= 32 ? 0xffffffffu : (1u << (max(count, 0) & 31)) - 1u;
}

// columnsOf selects the cells of a texel that lie from left up to right.
uvec4 columnsOf(int column, int left, int right) {
    ivec4 start = 128 * column + ivec4(0, 32, 64, 96);
    ivec4 from = left - start, to = right - start;
    return uvec4(firstBits(to.x), firstBits(to.y), firstBits(to.z), firstBits(to.w)) &
        ~uvec4(firstBits(from.x), firstBits(from.y), firstBits(from.z), firstBits(from.w));
}

uint anyOf(uvec4 words) {
    return words.x | words.y | words.z | words.w;
}

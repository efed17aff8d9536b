// The twin of life/hash.go, which explains it. A 64-bit number is a uvec2
// with the low half first.
const uint GOLDEN = 0x9e3779b9u;

uint mixBits(uint v) {
    v = (v ^ v >> 16) * 0x7feb352du;
    v = (v ^ v >> 15) * 0x846ca68bu;
    return v ^ v >> 16;
}

uvec2 plus(uvec2 number, int small) {
    uint low = number.x + uint(small);
    return uvec2(low, number.y + (low < number.x ? 1u : 0u));
}

uvec2 rowKey(uvec2 seed, uvec2 y) {
    uint first = mixBits(mixBits(seed.x + GOLDEN) ^ mixBits(y.x));
    return uvec2(first, mixBits(mixBits(seed.y ^ first) + mixBits(y.y + GOLDEN) + y.x));
}

uint placeOf(uvec2 key, uvec2 column) {
    return mixBits((column.x * GOLDEN + column.y * 0x85ebca6bu) ^ key.x) + key.y;
}

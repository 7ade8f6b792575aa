// Node Kayles on ladders of 1, 2, ... rungs: the sum of the Grundy values. Components are found by a walk, and kept by their vertex sets.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include "size.h"

typedef unsigned __int128 set;
enum { SLOTS = 1 << 18 };
static set around[128], keys[SLOTS];
static char values[SLOTS];

static int lowest(set s) { return (uint64_t)s ? __builtin_ctzll(s) : 64 + __builtin_ctzll(s >> 64); }
static int grundy(set g);

static int connected(set part) {
    uint64_t i = ((uint64_t)part * 0x9E3779B97F4A7C15ull ^ (uint64_t)(part >> 64) * 0xC2B2AE3D27D4EB4Full) >> 46, seen = 0;
    while (keys[i] && keys[i] != part) i = (i + 1) % SLOTS;
    if (keys[i]) return values[i];
    keys[i] = part;
    for (set rest = part; rest; rest &= rest - 1) seen |= 1ull << grundy(part & ~around[lowest(rest)]);
    return values[i] = __builtin_ctzll(~seen);
}

static int grundy(set g) {
    int sum = 0;
    while (g) {
        set part = 0;
        for (set edge = g & -g; edge; edge &= ~part) { int v = lowest(edge); part |= (set)1 << v, edge |= around[v] & g; }
        sum ^= connected(part), g &= ~part;
    }
    return sum;
}

int main(int argc, char **argv) {
    int rungs = size_from(argc, argv, 64), total = 0;
    for (int v = 0; v < 2 * rungs; v++) { set me = (set)1 << v; around[v] = me | me << 2 | me >> 2 | (set)1 << (v ^ 1); }
    for (int n = 1; n <= rungs; n++) total += grundy(~(set)0 >> (128 - 2 * n));
    printf("%d\n", total);
}

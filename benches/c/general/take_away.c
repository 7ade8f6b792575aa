// Remove an edge, or a vertex with its edges: the sum of the Grundy values of wheels with 3, 4, ... spokes, each times that number.
#include "memo.h"
#include "size.h"

static u64 removed_with[64], tag;

static int grundy(u64 left) {  // a bit for each vertex and each edge
    int value;
    if (recall(tag | left, &value)) return value;
    u64 seen = 0;
    for (u64 rest = left; rest; rest &= rest - 1) seen |= 1ull << grundy(left & ~removed_with[__builtin_ctzll(rest)]);
    return remember(tag | left, __builtin_ctzll(~seen));
}

int main(int argc, char **argv) {
    int spokes = size_from(argc, argv, 18);
    long total = 0;
    for (int n = 3; n <= spokes; n++) {
        for (int i = 0; i <= 3 * n; i++) removed_with[i] = 1ull << i;
        for (int v = 0; v < n; v++) {
            u64 rim = 1ull << (n + 1 + v), spoke = 1ull << (2 * n + 1 + v);
            removed_with[v] |= rim | spoke, removed_with[(v + 1) % n] |= rim, removed_with[n] |= spoke;
        }
        tag = (u64)n << 56;
        total += n * grundy((2ull << 3 * n) - 1);
    }
    printf("%ld\n", total);
}

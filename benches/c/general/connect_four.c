// Connect Four on four rows: the results of the first moves, as digits in base 3.
#include "memo.h"
#include "size.h"

static int width;

static int has_four(u64 b) {
    int steps[] = {1, 4, 5, 6};
    for (int i = 0; i < 4; i++) { u64 m = b & b >> steps[i]; if (m & m >> 2 * steps[i]) return 1; }
    return 0;
}

static int solve(u64 mine, u64 all) {
    if (has_four(mine ^ all)) return -1;
    int best = -2;
    if (recall(mine + all, &best)) return best;
    for (int c = 0; c < width && best < 1; c++)
        if (!(all >> (5 * c + 3) & 1)) { int v = -solve(mine ^ all, all | (all + (1ull << 5 * c))); if (v > best) best = v; }
    return remember(mine + all, best == -2 ? 0 : best);
}

int main(int argc, char **argv) {
    width = size_from(argc, argv, 12);
    long total = 0, power = 1;
    for (int c = 0; c < width; c++, power *= 3) total += power * (1 + solve(0, 1ull << 5 * c));
    printf("%ld\n", total);
}

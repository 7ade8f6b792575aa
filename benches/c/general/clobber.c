// Clobber on chequered boards of two rows: for which lengths Left wins moving first, as bits.
#include "memo.h"
#include "size.h"

static int wins(uint32_t mine, uint32_t theirs) {
    u64 key = (u64)mine << 32 | theirs;
    int won = 0;
    if (recall(key, &won)) return won;
    for (uint32_t rest = mine; rest && !won; rest &= rest - 1) {
        uint32_t from = rest & -rest, other_row = from & 0x55555555 ? from << 1 : from >> 1;
        for (uint32_t to = (from << 2 | from >> 2 | other_row) & theirs; to && !won; to &= to - 1)
            won = !wins(theirs ^ (to & -to), mine ^ from ^ (to & -to));
    }
    return remember(key, won);
}

int main(int argc, char **argv) {
    int length = size_from(argc, argv, 16);
    long total = 0;
    uint32_t side[2] = {0, 0};
    for (int c = 0; c < length; c++) {
        for (int r = 0; r < 2; r++) side[(r + c) % 2] |= 1u << (2 * c + r);
        total += (long)wins(side[0], side[1]) << c;
    }
    printf("%ld\n", total);
}

// Delete a maximal run of equal digits from a list: the sum of the Grundy values of all lists of this length over 1, 2, 3.
#include "memo.h"
#include "size.h"

static int grundy(u64 list) {  // two bits a digit
    int value;
    if (recall(list, &value)) return value;
    u64 seen = 0;
    for (int i = 0, j; list >> i; i = j) {
        for (j = i; (list >> j & 3) == (list >> i & 3);) j += 2;
        seen |= 1ull << grundy((list & ((1ull << i) - 1)) | list >> j << i);
    }
    return remember(list, __builtin_ctzll(~seen));
}

static long total(u64 list, int more) {
    return more ? total(list * 4 + 1, more - 1) + total(list * 4 + 2, more - 1) + total(list * 4 + 3, more - 1) : grundy(list);
}

int main(int argc, char **argv) { printf("%ld\n", total(0, size_from(argc, argv, 30))); }

// Two hunters chase a hare on a square board (see general.game): the sum of the lengths of the chases, by retrograde analysis.
#include <stdio.h>
#include <stdlib.h>
#include "size.h"

static int n, cells;

static int steps(int at, int *to) {
    int count = 0;
    if (at % n) to[count++] = at - 1;
    if (at % n < n - 1) to[count++] = at + 1;
    if (at >= n) to[count++] = at - n;
    if (at < cells - n) to[count++] = at + n;
    return count;
}

#define AT(a, b, hare) (((a) * cells + (b)) * cells + (hare))

int main(int argc, char **argv) {
    n = size_from(argc, argv, 30), cells = n * n;
    int size = cells * cells * cells, *queue = malloc(sizeof(int) * 2 * size), head = 0, tail = 0, to[4];
    char *decided = calloc(size, 1), *escapes = malloc(size);
    long total = 0;
    for (int at = 0; at < size; at++) {
        int hare = at % cells;
        decided[at] = hare == at / cells % cells || hare == at / cells / cells;
        escapes[at] = decided[at] ? 0 : steps(hare, to) + 1;
        if (decided[at]) queue[tail++] = 2 * at, queue[tail++] = 2 * at + 1;
    }
    for (int length = 1; head < tail; length++)
        for (int end = tail; head < end; head++) {
            int at = queue[head] / 2, a = at / cells / cells, b = at / cells % cells, hare = at % cells, from[8], count = 0;
            if (queue[head] & 1) {  // the hare is to move, so a hunter moved last
                for (int i = steps(a, to); i--;) from[count++] = AT(to[i], b, hare);
                for (int i = steps(b, to); i--;) from[count++] = AT(a, to[i], hare);
                while (count--) if (!decided[from[count]]) decided[from[count]] = 1, total += length, queue[tail++] = 2 * from[count];
            } else {
                from[count++] = at;
                for (int i = steps(hare, to); i--;) from[count++] = AT(a, b, to[i]);
                while (count--) if (escapes[from[count]] && !--escapes[from[count]]) queue[tail++] = 2 * from[count] + 1;
            }
        }
    printf("%ld\n", total);
}

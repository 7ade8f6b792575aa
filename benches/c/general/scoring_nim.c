// Nim on four heaps where a token scores 1 and the last one a bonus of 3: the sum of the margins.
#include <stdio.h>
#include <stdlib.h>
#include "size.h"

int main(int argc, char **argv) {
    int n = size_from(argc, argv, 200) + 1, stride[] = {1, n, n * n, n * n * n};
    short *margin = malloc(sizeof *margin * n * stride[3]);
    long total = margin[0] = -3;
    for (int at = 1; at < n * stride[3]; at++) {
        int best = -30000;
        for (int i = 0; i < 4; i++)
            for (int k = 1, heap = at / stride[i] % n; k <= heap; k++)
                if (k - margin[at - k * stride[i]] > best) best = k - margin[at - k * stride[i]];
        total += margin[at] = best;
    }
    printf("%ld\n", total);
}

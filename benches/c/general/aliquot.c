// Subtract a proper divisor, or move to one: the sum of the Grundy values. Divisors come from a sieve of least prime factors.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include "size.h"

int main(int argc, char **argv) {
    int size = size_from(argc, argv, 100000000), *least = calloc(size + 1, sizeof(int)), divisors[2048];
    unsigned char *value = calloc(size + 1, 1);
    long total = 0;
    for (int p = 2; p <= size; p++) if (!least[p]) for (int m = p; m <= size; m += p) if (!least[m]) least[m] = p;
    for (int n = 2; n <= size; n++) {
        int count = 1;
        divisors[0] = 1;
        for (int rest = n; rest > 1;)
            for (int p = least[rest], block = count; rest % p == 0; rest /= p)
                for (int i = 0; i < block; i++, count++) divisors[count] = divisors[count - block] * p;
        uint64_t seen[2] = {0, 0};  // the values pass 63 below five million
        for (int i = 0; i < count - 1; i++) {
            int a = value[n - divisors[i]], b = value[divisors[i]];
            if ((a | b) < 64) seen[0] |= 1ull << a | 1ull << b;
            else seen[a >> 6] |= 1ull << (a & 63), seen[b >> 6] |= 1ull << (b & 63);
        }
        total += value[n] = ~seen[0] ? __builtin_ctzll(~seen[0]) : 64 + __builtin_ctzll(~seen[1]);
    }
    printf("%ld\n", total);
}

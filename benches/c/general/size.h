// The one argument of the programs here. Each has a largest size that its words and tables hold.
#include <stdio.h>
#include <stdlib.h>

static int size_from(int argc, char **argv, int largest) {
    long size = argc == 2 ? atol(argv[1]) : 0;
    if (size < 1 || size > largest) fprintf(stderr, "usage: %s N, from 1 to %d\n", argv[0], largest), exit(2);
    return size;
}

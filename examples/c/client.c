#include <stdio.h>
#include "gomoku.h"

int main(void) {
    int32_t row, col;
    if (gomoku_start(10, 10, 0) < 0 || gomoku_joga(5, 5, &row, &col) < 0)
        return fprintf(stderr, "%s\n", gomoku_last_error()), 1;
    printf("black answers (%d, %d)\n", row, col);
    return 0;
}

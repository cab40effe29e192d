/* Takes the first free cell, but as white it misbehaves in a way that the board's rows choose. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char taken[400];
static int width, vice;
static char *volatile hoard;

int gomoku_start(int rows, int cols, int inicia) {
    width = cols;
    vice = inicia ? rows : 0;
    return 0;
}

int gomoku_joga(int row, int col, int *out_row, int *out_col) {
    int cell = 0;
    if (row >= 0) taken[row * width + col] = 1;
    while (taken[cell]) cell++;
    taken[cell] = 1;
    switch (row >= 0 ? vice : 0) {
    case 6: for (;;) {}
    case 7: abort();
    case 8: for (;;) puts("flood flood flood flood flood flood flood flood");
    case 9:
        for (int i = 0; i < 100 && fork() != 0; i++) {}
        sleep(60);
        exit(0);
    case 10:
        for (int i = 0; i < 1000; i++) memset(hoard = malloc(1 << 20), 1, 1 << 20);
        break;
    case 11: return scanf("%d %d", out_row, out_col) == 2 ? 0 : -1;
    case 12: cell = row * width + col; break;
    case 13: cell = vice * width; break;
    case 14: return 0;
    case 15: return -3;
    }
    *out_row = cell / width;
    *out_col = cell % width;
    return 0;
}

#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>

#include "gomoku.h"

#define EXPECT(condition)                                                                 \
    do {                                                                                  \
        if (!(condition)) {                                                               \
            fprintf(stderr, "%s:%d: expected %s (last error: %s)\n", __FILE__, __LINE__, \
                    #condition, gomoku_last_error());                                     \
            exit(1);                                                                      \
        }                                                                                 \
    } while (0)

#define OK(call) EXPECT((call) == 0)

#endif

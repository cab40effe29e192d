#include "data.h"

#include <stdlib.h>

#include "rules.h"
#include "terms.h"

// Bytes cross as a string with a character for each.
static bool get_bytes(term_t term, char **bytes, size_t *length) {
    int kinds = CVT_ATOM | CVT_STRING | CVT_LIST;
    return PL_get_nchars(term, length, bytes, kinds | CVT_EXCEPTION | REP_ISO_LATIN_1 | BUF_STACK);
}

static foreign_t board(term_t engine_term, term_t rows_term, term_t cols_term, term_t cells_term) {
    GomokuHandle engine;
    int32_t rows, cols;
    int8_t cells[GOMOKU_MAX_CELLS];
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_board(engine, &rows, &cols, cells), engine_term, 0, 0) &&
           PL_unify_integer(rows_term, rows) && PL_unify_integer(cols_term, cols) &&
           PL_unify_chars(cells_term, PL_CODE_LIST, rows * cols, (char *)cells);
}

// It is padded to the largest board.
static foreign_t marked_board(term_t engine_term, term_t cells_term) {
    GomokuHandle engine;
    int8_t cells[GOMOKU_MAX_CELLS] = {0};
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_marked_board(engine, cells), engine_term, 0, 0) &&
           PL_unify_chars(cells_term, PL_CODE_LIST, sizeof cells, (char *)cells);
}

static foreign_t list_cells(int32_t (*call)(GomokuHandle, GomokuCells *), term_t engine_term, term_t list) {
    GomokuHandle engine;
    GomokuCells found;
    return get_engine(engine_term, &engine) && check(call(engine, &found), engine_term, 0, 0) &&
           unify_cells(list, found.cells, found.length);
}

static foreign_t moves(term_t engine, term_t list) { return list_cells(gomoku_engine_moves, engine, list); }

static foreign_t winning_line(term_t engine, term_t list) {
    return list_cells(gomoku_engine_winning_line, engine, list);
}

static foreign_t forbidden(term_t engine, term_t list) {
    return list_cells(gomoku_engine_forbidden, engine, list);
}

static foreign_t read_game(term_t engine_term, term_t file, term_t rows_term, term_t cols_term,
                           term_t games_term) {
    GomokuHandle engine;
    char *bytes;
    size_t length;
    int rows, cols, games;
    if (!get_engine(engine_term, &engine) || !get_bytes(file, &bytes, &length) ||
        !get_ints(rows_term, cols_term, &rows, &cols)) {
        return FALSE;
    }
    int32_t count = length > INT32_MAX ? INT32_MAX : (int32_t)length;
    int32_t status = gomoku_engine_read_game(engine, (uint8_t *)bytes, count, rows, cols, &games);
    return (status == GOMOKU_ERROR_BAD_SIZE ? check(status, engine_term, rows_term, cols_term)
                                            : check(status, engine_term, 0, 0)) &&
           PL_unify_integer(games_term, games);
}

static foreign_t select_game(term_t engine_term, term_t index_term) {
    GomokuHandle engine;
    int index;
    return get_engine(engine_term, &engine) && PL_get_integer_ex(index_term, &index) &&
           check(gomoku_engine_select_game(engine, index), engine_term, index_term, 0);
}

typedef int32_t TextCall(GomokuHandle, const char *, char *, int32_t, int32_t *);

static foreign_t give_text(TextCall *call, int form, term_t engine_term, term_t key_term, term_t term) {
    GomokuHandle engine;
    char *key;
    if (!get_engine(engine_term, &engine) || !get_key(key_term, &key)) return FALSE;
    for (int32_t room = 1, length;; room = length + 1) {
        char *text = malloc(room);
        if (text == NULL) return PL_resource_error("memory");
        bool is_given = check(call(engine, key, text, room, &length), engine_term, key_term, 0);
        bool unified = is_given && length < room && PL_unify_chars(term, form, length, text);
        free(text);
        if (!is_given || length < room) return unified;
    }
}

static foreign_t write_game(term_t engine, term_t format, term_t bytes) {
    return give_text(gomoku_engine_write_game, PL_STRING | REP_ISO_LATIN_1, engine, format, bytes);
}

static foreign_t get_note(term_t engine, term_t key, term_t text) {
    return give_text(gomoku_engine_get_note, PL_STRING | REP_UTF8, engine, key, text);
}

static foreign_t set_note(term_t engine_term, term_t key_term, term_t text_term) {
    GomokuHandle engine;
    char *key, *text;
    return get_engine(engine_term, &engine) && get_key(key_term, &key) && get_key(text_term, &text) &&
           check(gomoku_engine_set_note(engine, key, text), engine_term, key_term, text_term);
}

static bool unify_floats(term_t list, const float *numbers, size_t count) {
    term_t rest = PL_copy_term_ref(list), number = PL_new_term_ref();
    for (size_t i = 0; i < count; i++) {
        if (!PL_unify_list(rest, number, rest) || !PL_unify_float(number, numbers[i])) return false;
    }
    return PL_unify_nil(rest);
}

static foreign_t evaluate(term_t rule_term, term_t rows_term, term_t cols_term, term_t boards,
                          term_t values, term_t policies) {
    char *cells;
    size_t length;
    int rule, rows, cols;
    // An empty batch has the library judge the size.
    if (!get_rule(rule_term, &rule) || !get_ints(rows_term, cols_term, &rows, &cols) ||
        !get_bytes(boards, &cells, &length) ||
        !check(gomoku_evaluate(rows, cols, NULL, 0, NULL, NULL), GLOBAL, rows_term, cols_term)) {
        return FALSE;
    }
    size_t count = length / (rows * cols);
    float *numbers = calloc(count + length + 1, sizeof *numbers);
    if (numbers == NULL) return PL_resource_error("memory");
    int32_t status = gomoku_evaluate_under(rule, rows, cols, (int8_t *)cells, count, numbers, numbers + count);
    bool unified = check(status, GLOBAL, rows_term, cols_term) && unify_floats(values, numbers, count) &&
                   unify_floats(policies, numbers + count, length);
    free(numbers);
    return unified;
}

void define_data(void) {
    DEFINE("board_codes", 4, board);
    DEFINE("marked_codes", 2, marked_board);
    DEFINE("evaluate_codes", 6, evaluate);
    DEFINE("gomoku_moves", 2, moves);
    DEFINE("gomoku_winning_line", 2, winning_line);
    DEFINE("gomoku_forbidden", 2, forbidden);
    DEFINE("gomoku_read_game", 5, read_game);
    DEFINE("gomoku_select_game", 2, select_game);
    DEFINE("gomoku_write_game", 3, write_game);
    DEFINE("gomoku_get_note", 3, get_note);
    DEFINE("gomoku_set_note", 3, set_note);
}

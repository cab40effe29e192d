// The foreign predicates of the module gomoku. They live apart from libgomoku, which could not load
// in any other host if it needed Prolog's symbols.

#include "terms.h"

static foreign_t start(term_t rows_term, term_t cols_term, term_t inicia_term, term_t move_term) {
    int rows, cols, inicia;
    GomokuCell move = {-1, -1};
    if (!get_ints(rows_term, cols_term, &rows, &cols) || !PL_get_integer_ex(inicia_term, &inicia) ||
        !(inicia == 0 ? can_take_no_move(move_term) : can_take_any_move(move_term))) {
        return FALSE;
    }
    int32_t status = gomoku_start(rows, cols, inicia);
    if (status == GOMOKU_ERROR_BAD_SIZE) return check(status, GLOBAL, rows_term, cols_term);
    if (status == GOMOKU_OK && inicia == 1) status = gomoku_last_move(&move.row, &move.col);
    return check(status, GLOBAL, inicia == 0 || inicia == 1 ? 0 : inicia_term, 0) &&
           unify_move(move_term, move);
}

static foreign_t joga(term_t row_term, term_t col_term, term_t move_term) {
    int row, col;
    GomokuCell move;
    return get_ints(row_term, col_term, &row, &col) && can_take_any_move(move_term) &&
           check(gomoku_joga(row, col, &move.row, &move.col), GLOBAL, row_term, col_term) &&
           unify_move(move_term, move);
}

static foreign_t last_move(term_t move_term) {
    GomokuCell move;
    return check(gomoku_last_move(&move.row, &move.col), GLOBAL, 0, 0) &&
           unify_move(move_term, move);
}

static foreign_t global_outcome(term_t outcome_term) {
    int32_t outcome;
    return check(gomoku_outcome(&outcome), GLOBAL, 0, 0) && unify_outcome(outcome_term, outcome);
}

static foreign_t global_set_option(term_t key_term, term_t value_term) {
    char *key;
    uint64_t value;
    return get_key(key_term, &key) && PL_get_uint64_ex(value_term, &value) &&
           check(gomoku_set_option(key, value), GLOBAL, key_term, value_term);
}

static foreign_t global_get_option(term_t key_term, term_t value_term) {
    char *key;
    uint64_t value;
    return get_key(key_term, &key) && check(gomoku_get_option(key, &value), GLOBAL, key_term, 0) &&
           PL_unify_uint64(value_term, value);
}

static foreign_t release(void) { return check(gomoku_release(), GLOBAL, 0, 0); }

static foreign_t version(term_t version_term) {
    return PL_unify_atom_chars(version_term, gomoku_version());
}

static foreign_t create(term_t rows_term, term_t cols_term, term_t engine_term) {
    int rows, cols;
    GomokuHandle engine;
    return get_ints(rows_term, cols_term, &rows, &cols) &&
           (PL_is_variable(engine_term) || PL_uninstantiation_error(engine_term)) &&
           check(gomoku_engine_create(rows, cols, &engine), GLOBAL, rows_term, cols_term) &&
           unify_engine(engine_term, engine);
}

static foreign_t apply(int32_t (*call)(GomokuHandle), term_t engine_term) {
    GomokuHandle engine;
    return get_engine(engine_term, &engine) && check(call(engine), engine_term, 0, 0);
}

static foreign_t free_engine(term_t engine) { return apply(gomoku_engine_free, engine); }
static foreign_t undo(term_t engine) { return apply(gomoku_engine_undo, engine); }
static foreign_t stop(term_t engine) { return apply(gomoku_engine_stop, engine); }

static foreign_t apply_to_ints(int32_t (*call)(GomokuHandle, int32_t, int32_t), term_t engine_term,
                               term_t first_term, term_t second_term) {
    GomokuHandle engine;
    int first, second;
    return get_engine(engine_term, &engine) && get_ints(first_term, second_term, &first, &second) &&
           check(call(engine, first, second), engine_term, first_term, second_term);
}

static foreign_t restart(term_t engine, term_t rows, term_t cols) {
    return apply_to_ints(gomoku_engine_restart, engine, rows, cols);
}

static foreign_t play(term_t engine, term_t row, term_t col) {
    return apply_to_ints(gomoku_engine_play, engine, row, col);
}

static foreign_t set_position(term_t engine_term, term_t white, term_t black, term_t to_move_term) {
    GomokuHandle engine;
    GomokuStone stones[GOMOKU_MAX_CELLS];
    int32_t count = 0, to_move;
    return get_engine(engine_term, &engine) && get_stones(white, GOMOKU_WHITE, stones, &count) &&
           get_stones(black, GOMOKU_BLACK, stones, &count) && get_colour(to_move_term, &to_move) &&
           check(gomoku_engine_set_position(engine, stones, count, to_move), engine_term, white,
                 black);
}

static foreign_t play_best(term_t engine_term, term_t move_term) {
    GomokuHandle engine;
    GomokuCell move;
    return get_engine(engine_term, &engine) && can_take_any_move(move_term) &&
           check(gomoku_engine_play_best(engine, &move.row, &move.col), engine_term, 0, 0) &&
           unify_move(move_term, move);
}

static foreign_t search(term_t engine_term, term_t analysis_term) {
    GomokuHandle engine;
    GomokuAnalysis found = {.size = sizeof found};
    GomokuCell line[GOMOKU_MAX_CELLS];
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_search(engine, &found, line, GOMOKU_MAX_CELLS), engine_term, 0, 0) &&
           unify_analysis(analysis_term, &found, line);
}

static foreign_t outcome(term_t engine_term, term_t outcome_term) {
    GomokuHandle engine;
    int32_t code;
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_outcome(engine, &code), engine_term, 0, 0) &&
           unify_outcome(outcome_term, code);
}

static foreign_t to_move(term_t engine_term, term_t colour_term) {
    GomokuHandle engine;
    int32_t colour;
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_to_move(engine, &colour), engine_term, 0, 0) &&
           unify_colour(colour_term, colour);
}

static foreign_t stone(term_t engine_term, term_t row_term, term_t col_term, term_t colour_term) {
    GomokuHandle engine;
    int row, col;
    int32_t colour;
    return get_engine(engine_term, &engine) && get_ints(row_term, col_term, &row, &col) &&
           check(gomoku_engine_stone(engine, row, col, &colour), engine_term, row_term, col_term) &&
           unify_colour(colour_term, colour);
}

static foreign_t diagram(term_t engine_term, term_t text_term) {
    GomokuHandle engine;
    char text[GOMOKU_DIAGRAM_BYTES];
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_diagram(engine, text, sizeof text), engine_term, 0, 0) &&
           PL_unify_chars(text_term, PL_STRING | REP_UTF8, (size_t)-1, text);
}

static foreign_t set_option(term_t engine_term, term_t key_term, term_t value_term) {
    GomokuHandle engine;
    char *key;
    uint64_t value;
    return get_engine(engine_term, &engine) && get_key(key_term, &key) &&
           PL_get_uint64_ex(value_term, &value) &&
           check(gomoku_engine_set_option(engine, key, value), engine_term, key_term, value_term);
}

static foreign_t get_option(term_t engine_term, term_t key_term, term_t value_term) {
    GomokuHandle engine;
    char *key;
    uint64_t value;
    return get_engine(engine_term, &engine) && get_key(key_term, &key) &&
           check(gomoku_engine_get_option(engine, key, &value), engine_term, key_term, 0) &&
           PL_unify_uint64(value_term, value);
}

#define DEFINE(name, arity, function) \
    PL_register_foreign_in_module("gomoku", name, arity, (pl_function_t)function, 0)

__attribute__((visibility("default"))) install_t install_gomoku4pl(void) {
    DEFINE("start", 4, start);
    DEFINE("joga", 3, joga);
    DEFINE("gomoku_last_move", 1, last_move);
    DEFINE("gomoku_outcome", 1, global_outcome);
    DEFINE("gomoku_set_option", 2, global_set_option);
    DEFINE("gomoku_get_option", 2, global_get_option);
    DEFINE("gomoku_release", 0, release);
    DEFINE("gomoku_version", 1, version);
    DEFINE("gomoku_create", 3, create);
    DEFINE("gomoku_free", 1, free_engine);
    DEFINE("gomoku_restart", 3, restart);
    DEFINE("gomoku_set_position", 4, set_position);
    DEFINE("gomoku_play", 3, play);
    DEFINE("gomoku_play_best", 2, play_best);
    DEFINE("gomoku_undo", 1, undo);
    DEFINE("gomoku_search", 2, search);
    DEFINE("gomoku_stop", 1, stop);
    DEFINE("gomoku_outcome", 2, outcome);
    DEFINE("gomoku_to_move", 2, to_move);
    DEFINE("gomoku_stone", 4, stone);
    DEFINE("gomoku_diagram", 2, diagram);
    DEFINE("gomoku_set_option", 3, set_option);
    DEFINE("gomoku_get_option", 3, get_option);
}

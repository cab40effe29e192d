#include "rules.h"

#include <stdio.h>
#include <string.h>

#include "searching.h"

#define NAME_BYTES 64

// In the order of the header's constants.
static const char *const FOULS[] = {"none", "overline", "double_four", "double_three"};

// The library's caro-six is caro_six here, which needs no quotes.
static const char *respelt(const char *name, char from, char to, char copy[NAME_BYTES]) {
    snprintf(copy, NAME_BYTES, "%s", name);
    for (char *letter = copy; (letter = strchr(letter, from)) != NULL;) *letter = to;
    return copy;
}

bool get_rule(term_t term, int32_t *rule) {
    char *name, copy[NAME_BYTES];
    return get_key(term, &name) &&
           check(gomoku_rule_number(respelt(name, '_', '-', copy), rule), GLOBAL, term, 0);
}

bool get_option_value(const char *key, term_t term, uint64_t *value) {
    int32_t rule;
    if (strcmp(key, "rule") != 0 || PL_term_type(term) == PL_INTEGER) return PL_get_uint64_ex(term, value);
    if (!get_rule(term, &rule)) return false;
    *value = rule;
    return true;
}

static foreign_t rule(term_t engine_term, term_t rule_term) {
    GomokuHandle engine;
    int32_t code;
    char copy[NAME_BYTES];
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_rule(engine, &code), engine_term, 0, 0) &&
           PL_unify_atom_chars(rule_term, respelt(gomoku_rule_name(code), '-', '_', copy));
}

static foreign_t global_forbidden(term_t list) {
    GomokuCells found;
    return check(gomoku_forbidden(&found), GLOBAL, 0, 0) && unify_cells(list, found.cells, found.length);
}

static foreign_t global_foul(term_t foul_term) {
    int32_t code;
    return check(gomoku_foul(&code), GLOBAL, 0, 0) && PL_unify_atom_chars(foul_term, FOULS[code]);
}

static foreign_t foul(term_t engine_term, term_t foul_term) {
    GomokuHandle engine;
    int32_t code;
    return get_engine(engine_term, &engine) &&
           check(gomoku_engine_foul(engine, &code), engine_term, 0, 0) &&
           PL_unify_atom_chars(foul_term, FOULS[code]);
}

static foreign_t foul_at(term_t engine_term, term_t row_term, term_t col_term, term_t foul_term) {
    GomokuHandle engine;
    int row, col;
    int32_t code;
    return get_engine(engine_term, &engine) && get_ints(row_term, col_term, &row, &col) &&
           check(gomoku_engine_foul_at(engine, row, col, &code), engine_term, row_term, col_term) &&
           PL_unify_atom_chars(foul_term, FOULS[code]);
}

// Backtracking cannot take the stones back, so the output must be able to take any decision.
static bool can_take_any_decision(term_t term) {
    return PL_is_variable(term) || PL_uninstantiation_error(term);
}

static bool unify_decision(term_t term, const GomokuDecision *decision) {
    term_t colour = PL_new_term_ref(), moves = PL_new_term_ref();
    return unify_colour(colour, decision->colour) &&
           unify_cells(moves, decision->moves.cells, decision->moves.length) &&
           PL_unify_term(term, PL_FUNCTOR_CHARS, "decision", 2, PL_TERM, colour, PL_TERM, moves);
}

static int32_t call_swap2(Search *search, GomokuStopper stopper) {
    return gomoku_engine_swap2(search->handle, stopper, &search->decision);
}

static foreign_t swap2_until(term_t engine, term_t stopper, term_t decision) {
    Search search = {.call = call_swap2};
    return get_engine(engine, &search.handle) && can_take_any_decision(decision) &&
           run_engine_search(&search, engine, stopper) && unify_decision(decision, &search.decision);
}

static foreign_t swap2(term_t engine, term_t decision) {
    return swap2_until(engine, NO_STOPPER, decision);
}

static int32_t call_start_swap2(Search *search, GomokuStopper stopper) {
    return gomoku_start_swap2(stopper, search->first, search->second, search->line, search->placed,
                              &search->decision);
}

static foreign_t start_swap2_until(term_t stopper, term_t rows, term_t cols, term_t moves,
                                   term_t decision) {
    Search search = {.call = call_start_swap2};
    GomokuStone stones[GOMOKU_MAX_CELLS];
    if (!get_ints(rows, cols, &search.first, &search.second) ||
        !get_stones(moves, GOMOKU_EMPTY, stones, &search.placed) || !can_take_any_decision(decision)) {
        return FALSE;
    }
    for (int32_t i = 0; i < search.placed; i++) search.line[i] = (GomokuCell){stones[i].row, stones[i].col};
    if (!run_search(&search, stopper)) return FALSE;
    bool is_size = search.status == GOMOKU_ERROR_BAD_SIZE;
    return check_with(search.detail, search.status, GLOBAL, is_size ? rows : moves, is_size ? cols : 0) &&
           unify_decision(decision, &search.decision);
}

static foreign_t start_swap2(term_t rows, term_t cols, term_t moves, term_t decision) {
    return start_swap2_until(NO_STOPPER, rows, cols, moves, decision);
}

void define_rules(void) {
    DEFINE("gomoku_rule", 2, rule);
    DEFINE("gomoku_forbidden", 1, global_forbidden);
    DEFINE("gomoku_foul", 1, global_foul);
    DEFINE("gomoku_foul", 2, foul);
    DEFINE("gomoku_foul_at", 4, foul_at);
    DEFINE("gomoku_swap2", 2, swap2);
    DEFINE("gomoku_swap2_until", 3, swap2_until);
    DEFINE("gomoku_start_swap2", 4, start_swap2);
    DEFINE("gomoku_start_swap2_until", 5, start_swap2_until);
}

// gomoku: a five-in-a-row engine. SPDX-License-Identifier: MIT OR Apache-2.0
//
// Cells are (row, col) from 0. White moves first, five or more in line wins unless the option
// "rule" is set, and a full board is a draw. gomoku_start and gomoku_joga play the process's one
// global game; the gomoku_engine_ calls play any number of others. Each call that waits for a search
// takes a stopper, which can end it early from another thread, or has a twin that does, whose name
// ends in _until.
//
// - A call returns a status, unless it says otherwise. An error is negative; it leaves the game
//   and the outputs as they were, and gomoku_last_error explains it.
// - A pointer must be valid for the call. Null is refused, unless the call says otherwise.
// - Text is UTF-8 and ends in NUL. Text that the library returns is its own: do not free it.
// - Any thread may make any call. The library never prints, and installs no signal handler.
// - Later versions may add calls, statuses, options, and fields at the end of GomokuAnalysis.
// - The calls on files and notes need the Cargo feature "records", and those on reviews "review".
//   Every package has both.
//
// Options are whole numbers. A variable sets the default, and is read when a game is created.
//
//   key         default  variable        meaning
//   time_ms     1000     GOMOKU_TIME_MS  the deadline for a move, from entry to return
//   reserve_ms  200                      the part of it left for a busy machine; at most half is
//   threads     4        GOMOKU_THREADS  search threads; never more than the cores
//   hash_mb     96       GOMOKU_HASH_MB  the most that the tables take, in MiB
//   seed        random   GOMOKU_SEED     chooses among moves of equal worth
//   node_limit  0                        if not 0, the nodes a move; replaces the clock
//   level       10       GOMOKU_LEVEL    from 1, a beginner, to 10; below 10, nodes replace the clock
//   book        1        GOMOKU_BOOK     0 turns the opening book off
//   ponder      0        GOMOKU_PONDER   1 thinks on the opponent's time, after each move found
//   rule        0                        a GOMOKU_RULE_ value. It holds at once on an empty board, and
//                                        otherwise from the next game
//   black_first 0                        for engines only: with 1, the diagram and lists of moves in
//                                        files call the first player black, and the bottom row 1

#ifndef GOMOKU_H
#define GOMOKU_H

// Generated from src/ffi by cbindgen. Do not edit.

#include <stdint.h>

// Five or more in line wins. The rules have Gomocup's numbers.
#define GOMOKU_RULE_FREESTYLE 0

// Exactly five wins.
#define GOMOKU_RULE_STANDARD 1

// White wins with exactly five, and loses by a foul. Black wins with five or more.
#define GOMOKU_RULE_RENJU 4

// Six or more wins, and so does five unless the opponent's stones block both its ends.
#define GOMOKU_RULE_CARO_SIX 8

// Exactly five wins, unless the opponent's stones block both its ends.
#define GOMOKU_RULE_CARO 9

// No foul.
#define GOMOKU_FOUL_NONE 0

// Six or more in line.
#define GOMOKU_FOUL_OVERLINE 1

// Two fours at once.
#define GOMOKU_FOUL_DOUBLE_FOUR 2

// Two open threes at once.
#define GOMOKU_FOUL_DOUBLE_THREE 3

// The largest game file that is read.
#define GOMOKU_MAX_FILE_BYTES 67108864

// Done, also when the engine's move ends the game.
#define GOMOKU_OK 0

// There is no move to give, and the outputs are -1. This is not an error.
#define GOMOKU_NO_MOVE 1

// A side of the board is too short or too long.
#define GOMOKU_ERROR_BAD_SIZE -1

// An argument, an option or a `GOMOKU_` variable has a value that is not allowed.
#define GOMOKU_ERROR_BAD_ARGUMENT -2

// A pointer is null.
#define GOMOKU_ERROR_NULL_POINTER -3

// The global game needs `gomoku_start` first.
#define GOMOKU_ERROR_NOT_STARTED -4

// The cell is not on the board.
#define GOMOKU_ERROR_OFF_BOARD -5

// The cell already holds a stone.
#define GOMOKU_ERROR_OCCUPIED -6

// The game has ended.
#define GOMOKU_ERROR_GAME_OVER -7

// What the handle names was freed, or never made.
#define GOMOKU_ERROR_BAD_HANDLE -8

// Another thread is searching this game.
#define GOMOKU_ERROR_BUSY -9

// The system gave no memory, or no thread to search on.
#define GOMOKU_ERROR_OUT_OF_MEMORY -10

// A fault in the library. That game gives this status until it is started again.
#define GOMOKU_ERROR_INTERNAL -11

// Changes only when a program built for an older header would break.
#define GOMOKU_ABI_VERSION 1

// The cells of the largest board, and so the moves of the longest line.
#define GOMOKU_MAX_CELLS 400

// Bytes enough for the diagram of any board.
#define GOMOKU_DIAGRAM_BYTES 2048

// A cell with no stone.
#define GOMOKU_EMPTY 0

// The colour that moves first.
#define GOMOKU_WHITE 1

// The colour that moves second.
#define GOMOKU_BLACK 2

// Added to a stone of a batch of positions, marks it as the last move.
#define GOMOKU_LAST_MOVE 4

// Marks the move before the last in the same way.
#define GOMOKU_PREVIOUS_MOVE 8

// Added to the first cell of a position with no last move, gives the move to the other side.
#define GOMOKU_PASSED 16

// The game goes on.
#define GOMOKU_OUTCOME_PLAYING 0

// White has a line that wins by the rule.
#define GOMOKU_OUTCOME_WHITE_WINS 1

// Black has one, or white has lost by a foul.
#define GOMOKU_OUTCOME_BLACK_WINS 2

// The board has no move left.
#define GOMOKU_OUTCOME_DRAW 3

// The search did not settle the position. The other verdicts are exact.
#define GOMOKU_VERDICT_UNKNOWN 0

// The side to move can force a win.
#define GOMOKU_VERDICT_WIN 1

// Its opponent can.
#define GOMOKU_VERDICT_LOSS 2

// Neither can.
#define GOMOKU_VERDICT_DRAW 3

// Names one stopper. It is never 0, and never reused.
typedef uint64_t GomokuStopper;

// Names one engine. It is never 0, and never reused.
typedef uint64_t GomokuHandle;

// A stone of a position.
typedef struct GomokuStone {
    // From 0.
    int32_t row;
    // From 0.
    int32_t col;
    // `GOMOKU_WHITE` or `GOMOKU_BLACK`.
    int32_t colour;
} GomokuStone;

// A place on the board.
typedef struct GomokuCell {
    // From 0.
    int32_t row;
    // From 0.
    int32_t col;
} GomokuCell;

// A list of cells, such as a game's moves.
typedef struct GomokuCells {
    // How many there are.
    int32_t length;
    // In order.
    struct GomokuCell cells[400];
} GomokuCells;

// The result of a search.
typedef struct GomokuAnalysis {
    // Set this to `sizeof(GomokuAnalysis)`. It comes back as the number of bytes filled.
    int32_t size;
    // The best move's row.
    int32_t row;
    // The best move's column.
    int32_t col;
    // The mover's expected result, from -1000 to 1000.
    int32_t score;
    // A `GOMOKU_VERDICT_` value, for the side to move.
    int32_t verdict;
    // The last depth finished, in plies.
    int32_t depth;
    // The time taken, in milliseconds.
    int32_t millis;
    // The number of moves written to the line. With a `GomokuLine`, the length of the first.
    int32_t line_length;
    // The moves made in the search, over all threads.
    uint64_t nodes;
} GomokuAnalysis;

// A move, the play expected to follow, and their worth to the mover.
typedef struct GomokuLine {
    // The mover's expected result, from -1000 to 1000.
    int32_t score;
    // A `GOMOKU_VERDICT_` value: the exact result of this move, where it is known.
    int32_t verdict;
    // The move comes first.
    struct GomokuCells moves;
} GomokuLine;

// Names one search in the background. It is never 0, and never reused.
typedef uint64_t GomokuWatch;

// What the engine did at its stage of Swap2.
typedef struct GomokuDecision {
    // The colour that it took, which ends the opening; or `GOMOKU_EMPTY`, if the opponent chooses.
    int32_t colour;
    // The stones that it played, in order: three to open, two to hand the choice over, its move if it
    // took black, and none if it took white.
    struct GomokuCells moves;
} GomokuDecision;

// Names one review. It is never 0, and never reused.
typedef uint64_t GomokuReview;

// A move that cost its player dearly.
typedef struct GomokuFinding {
    // The move's number, from 1.
    int32_t number;
    // Its player.
    int32_t colour;
    // The move.
    struct GomokuCell played;
    // The player's expected result before it, from -1000 to 1000.
    int32_t score_before;
    // The same after it.
    int32_t score_after;
    // 1 if `better` is a forced win, which the move was not found to keep; or else 0.
    int32_t missed_win;
    // The better move and its line. It is empty if the engine found none.
    struct GomokuCells better;
    // The opponent's forced win after the move, or nothing.
    struct GomokuCells allowed_win;
} GomokuFinding;

// Stands for a stopper where a call needs none.
#define GOMOKU_NO_STOPPER 0

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Begins the global game, at any time, on a board with sides from 5 to 19. It is freestyle
// unless `gomoku_set_option` has set "rule".
//
// With `inicia` 1 the engine is white and makes its opening move, which `gomoku_last_move` gives.
// With 0 it is black. Anything else is an error.
//
// Calls on the global game take turns. One that would wait for most of a move's time, or for
// 900 ms, gives `GOMOKU_ERROR_BUSY`.
int32_t gomoku_start(int32_t rows, int32_t cols, int32_t inicia);

// As `gomoku_start`, but `stopper` can end the search for white's opening early.
int32_t gomoku_start_until(GomokuStopper stopper, int32_t rows, int32_t cols, int32_t inicia);

// Takes the opponent's move, and gives the engine's reply.
//
// Returns `GOMOKU_NO_MOVE` if the opponent's move ended the game. While white's opening is the only
// stone, the move (-1, -1) gives that opening and changes nothing.
//
// A move on one of renju's forbidden points ends the game too: black wins, and `gomoku_foul` says why.
int32_t gomoku_joga(int32_t row,
                    int32_t col,
                    int32_t *out_row,
                    int32_t *out_col);

// As `gomoku_joga`, but `stopper` can end the search early. The best reply so far is played.
int32_t gomoku_joga_until(GomokuStopper stopper,
                          int32_t row,
                          int32_t col,
                          int32_t *out_row,
                          int32_t *out_col);

// Gives the engine's last move in the global game, or returns `GOMOKU_NO_MOVE` before its first.
int32_t gomoku_last_move(int32_t *out_row, int32_t *out_col);

// Gives the global game's `GOMOKU_OUTCOME_` value.
int32_t gomoku_outcome(int32_t *out_outcome);

// Sets an option for the global game, started or not, and for those that follow it.
int32_t gomoku_set_option(const char *key, uint64_t value);

// Gives an option of the global game; before a start, the value that one would use. Once started,
// "seed" is the seed in use, set or drawn.
int32_t gomoku_get_option(const char *key, uint64_t *out_value);

// Ends the global game, releases its memory and forgets its options. Handles are not affected.
int32_t gomoku_release(void);

// Creates an engine with an empty board, whose sides are from 5 to 20.
//
// While an engine searches, calls on it give `GOMOKU_ERROR_BUSY`, except those to stop or free it.
int32_t gomoku_engine_create(int32_t rows, int32_t cols, GomokuHandle *out_engine);

// Frees an engine. A running search is stopped and waited for, and returns as usual.
int32_t gomoku_engine_free(GomokuHandle engine);

// Begins a new game on an empty board, with the same options.
int32_t gomoku_engine_restart(GomokuHandle engine, int32_t rows, int32_t cols);

// Replaces the position with `count` stones, in any order and of any colours, and the colour to
// move, under the option "rule". These stones cannot be undone. `stones` may be null if `count` is 0.
int32_t gomoku_engine_set_position(GomokuHandle engine,
                                   const struct GomokuStone *stones,
                                   int32_t count,
                                   int32_t to_move);

// Plays a move for the side to move. One on a forbidden point is played, and loses.
int32_t gomoku_engine_play(GomokuHandle engine, int32_t row, int32_t col);

// Takes back the last move. If there is none, returns `GOMOKU_ERROR_BAD_ARGUMENT`.
int32_t gomoku_engine_undo(GomokuHandle engine);

// Gives the game's `GOMOKU_OUTCOME_` value.
int32_t gomoku_engine_outcome(GomokuHandle engine, int32_t *out_outcome);

// Gives the colour to move.
int32_t gomoku_engine_to_move(GomokuHandle engine, int32_t *out_colour);

// Gives the colour of the stone on a cell, or `GOMOKU_EMPTY`.
int32_t gomoku_engine_stone(GomokuHandle engine, int32_t row, int32_t col, int32_t *out_colour);

// Gives the board's size, and each cell's colour or `GOMOKU_EMPTY`, row by row. `cells` must have
// room for `GOMOKU_MAX_CELLS`, or be null.
int32_t gomoku_engine_board(GomokuHandle engine,
                            int32_t *out_rows,
                            int32_t *out_cols,
                            int8_t *cells);

// Gives the moves played, in order, without the stones that were set up.
int32_t gomoku_engine_moves(GomokuHandle engine, struct GomokuCells *out_moves);

// Gives the stones that won the game, from one end of their line to the other, or none.
int32_t gomoku_engine_winning_line(GomokuHandle engine, struct GomokuCells *out_line);

// Draws the board and its forbidden points as lines of text, for people to read; the layout may change.
// A `capacity` of `GOMOKU_DIAGRAM_BYTES` is enough for any board, and one too small is an error.
int32_t gomoku_engine_diagram(GomokuHandle engine,
                              char *out_text,
                              int32_t capacity);

// Sets one of an engine's options.
int32_t gomoku_engine_set_option(GomokuHandle engine, const char *key, uint64_t value);

// Gives one of an engine's options. "seed" is the seed in use, set or drawn.
int32_t gomoku_engine_get_option(GomokuHandle engine, const char *key, uint64_t *out_value);

// Finds a move for the side to move, plays it, and gives it. A forced move comes at once.
int32_t gomoku_engine_play_best(GomokuHandle engine, int32_t *out_row, int32_t *out_col);

// As `gomoku_engine_play_best`, but `stopper` can end the search early.
int32_t gomoku_engine_play_best_until(GomokuHandle engine,
                                      GomokuStopper stopper,
                                      int32_t *out_row,
                                      int32_t *out_col);

// Analyses the position for the side to move, without playing. Set `analysis->size` first.
//
// `line` takes the best move and the play expected to follow, up to `line_capacity` moves. It may
// be null if that is 0.
int32_t gomoku_engine_search(GomokuHandle engine,
                             struct GomokuAnalysis *analysis,
                             struct GomokuCell *line,
                             int32_t line_capacity);

// As `gomoku_engine_search`, but `stopper` can end the search early.
int32_t gomoku_engine_search_until(GomokuHandle engine,
                                   GomokuStopper stopper,
                                   struct GomokuAnalysis *analysis,
                                   struct GomokuCell *line,
                                   int32_t line_capacity);

// As `gomoku_engine_search_until`, for the best `count` moves, from 1 to `GOMOKU_MAX_CELLS`. They go
// to `lines`, best first, and their number to `out_count`.
//
// It is less than `count` if the other moves lose to a threat on the board, are of no use, or mirror
// one that is listed.
int32_t gomoku_engine_search_lines(GomokuHandle engine,
                                   GomokuStopper stopper,
                                   struct GomokuAnalysis *analysis,
                                   struct GomokuLine *lines,
                                   int32_t count,
                                   int32_t *out_count);

// Makes a search on another thread return its best move so far, and ends one in the background.
// With none running, does nothing.
//
// So it misses a search that is just about to begin. A stopper does not.
int32_t gomoku_engine_stop(GomokuHandle engine);

// Creates a stopper, to give to the calls whose names end in `_until`. Any number may share one.
int32_t gomoku_stopper_create(GomokuStopper *out_stopper);

// Makes every call that is given this stopper return its best move so far, and does not wait.
//
// A stopper stays stopped, so a call that has yet to begin ends at once too.
int32_t gomoku_stopper_stop(GomokuStopper stopper);

// Frees a stopper. That stops nothing: a search that was given it runs on.
int32_t gomoku_stopper_free(GomokuStopper stopper);

// Begins a search for the best `lines` moves in the background, and returns at once. If `endless` is
// not 0, it ignores the time, the node limit and the level, and runs until it is stopped or has no
// more to learn.
//
// The engine can be read meanwhile. A call that changes it, searches it or frees it first ends this
// search, whose result can still be read.
int32_t gomoku_engine_start_search(GomokuHandle engine,
                                   int32_t lines,
                                   int32_t endless,
                                   GomokuWatch *out_watch);

// Gives the lines of the last depth finished, up to `capacity` of them, with the nodes and the time
// until now. Once the search has ended, that is its result. Set `analysis->size` first.
//
// Returns `GOMOKU_NO_MOVE`, and writes nothing, before the first depth.
int32_t gomoku_watch_read(GomokuWatch watch,
                          struct GomokuAnalysis *analysis,
                          struct GomokuLine *lines,
                          int32_t capacity,
                          int32_t *out_count);

// Waits for the search to end, for at most `timeout_ms`, or with no limit if that is negative.
// Gives 1 if it has ended, or else 0.
int32_t gomoku_watch_wait(GomokuWatch watch, int32_t timeout_ms, int32_t *out_ended);

// Makes the search end with its best moves so far, and does not wait for that.
int32_t gomoku_watch_stop(GomokuWatch watch);

// Stops the search, and frees the watch.
int32_t gomoku_watch_free(GomokuWatch watch);

// Returns the name of a `GOMOKU_RULE_` value, such as "caro-six", or else "unknown".
const char *gomoku_rule_name(int32_t rule);

// Gives the `GOMOKU_RULE_` value of a rule's name, in either letter case.
int32_t gomoku_rule_number(const char *name, int32_t *out_rule);

// Gives the `GOMOKU_RULE_` value of the game on the board. It is not the option "rule" if the game's
// file states another, or if the option was set after its first stone.
int32_t gomoku_engine_rule(GomokuHandle engine,
                           int32_t *out_rule);

// Gives white's forbidden points, row by row, whoever is to move. Only renju has any. A move on one
// is not refused: it is played, and loses.
int32_t gomoku_engine_forbidden(GomokuHandle engine, struct GomokuCells *out_cells);

// Gives the `GOMOKU_FOUL_` value that white's move on a cell would be.
int32_t gomoku_engine_foul_at(GomokuHandle engine, int32_t row, int32_t col, int32_t *out_foul);

// Gives the `GOMOKU_FOUL_` value that lost the game: the last move, or the one that a judge left out of
// the game's file, where the forbidden points leave no doubt of its kind.
int32_t gomoku_engine_foul(GomokuHandle engine,
                           int32_t *out_foul);

// As `gomoku_engine_forbidden`, for the global game.
int32_t gomoku_forbidden(struct GomokuCells *out_cells);

// As `gomoku_engine_foul`, for the global game.
int32_t gomoku_foul(int32_t *out_foul);

// Makes the decision of Swap2 that is due, in one move's time, and plays its stones.
//
// On an empty board it opens with three stones. After three it takes a colour or places two more, and
// after five it takes a colour. Anything else is `GOMOKU_ERROR_BAD_ARGUMENT`. The opponent's stones are
// ordinary moves, for `gomoku_engine_play`.
int32_t gomoku_engine_swap2(GomokuHandle engine,
                            GomokuStopper stopper,
                            struct GomokuDecision *out_decision);

// Begins the global game with the 0, 3 or 5 `moves` of Swap2 so far, and then decides as
// `gomoku_engine_swap2` does. `moves` may be null if `count` is 0.
//
// The game goes on by `gomoku_joga`. If the choice is left to the opponent, give that call its move
// if it takes black, or (-1, -1) if it takes white. If it places two stones, call this with all five.
int32_t gomoku_start_swap2(GomokuStopper stopper,
                           int32_t rows,
                           int32_t cols,
                           const struct GomokuCell *moves,
                           int32_t count,
                           struct GomokuDecision *out_decision);

// Reads a game file in any format (psq, rec, SGF, PlayOK, RenLib, RenjuNet, or moves such as "h8i9",
// "1. h8 i9" or a link), puts its first game on the board, and gives the number of its games. Its moves
// can be undone.
//
// `rows` and `cols` are for a file that states no size; with both 0, it gets its format's usual one.
// The option "rule" is for one that states no rule; a file's own holds for its game alone.
// A damaged file gives `GOMOKU_ERROR_BAD_ARGUMENT`, and `gomoku_last_error` says where and why.
int32_t gomoku_engine_read_game(GomokuHandle engine,
                                const uint8_t *bytes,
                                int32_t length,
                                int32_t rows,
                                int32_t cols,
                                int32_t *out_games);

// Puts another game of the file that was read on the board. They count from 0.
int32_t gomoku_engine_select_game(GomokuHandle engine, int32_t index);

// Writes the game, with its rule and notes, in the `format` "sgf", "psq", "pos" or "rec".
//
// The text's length always goes to `out_length`, and the text is written only if `capacity` is more
// than that. `out_text` may be null if `capacity` is 0.
int32_t gomoku_engine_write_game(GomokuHandle engine,
                                 const char *format,
                                 char *out_text,
                                 int32_t capacity,
                                 int32_t *out_length);

// Gives one of the game's notes, as `gomoku_engine_write_game` gives its text. One that is not known
// is empty. A restart or a new position forgets them all.
//
//   "white", "black"     the players' names
//   "title", "comment"   of the whole game
//   "ruling"             how it ended, if the board does not show that: "draw", "void", or the loser
//                        and the cause, as in "white_forfeit", "black_timeout", "white_resignation"
//                        and "black_loss"
//   "warnings"           what the file's reader had to assume, a line each; it cannot be set
int32_t gomoku_engine_get_note(GomokuHandle engine,
                               const char *key,
                               char *out_text,
                               int32_t capacity,
                               int32_t *out_length);

// Sets one of the game's notes.
int32_t gomoku_engine_set_note(GomokuHandle engine, const char *key, const char *text);

// Gives the network's value and policy for `count` positions of freestyle, with no search.
//
// `boards` has them one after another, each as `gomoku_engine_board` gives it. The side to move is
// the one with fewer stones, or else white. The policy is better if it knows the last two moves: add
// `GOMOKU_LAST_MOVE` and `GOMOKU_PREVIOUS_MOVE` to their stones. The last move's opponent then moves.
//
// `values` takes each mover's expected result, from -1 to 1. `policies` takes, for each cell of each
// position, the probability that it is the best move; it may be null. Where the threats on the board
// settle a position, the rules speak for the network: a five is made, and a four is blocked.
//
// A position that is refused leaves the outputs of those before it written.
int32_t gomoku_evaluate(int32_t rows,
                        int32_t cols,
                        const int8_t *boards,
                        int32_t count,
                        float *values,
                        float *policies);

// As `gomoku_evaluate`, under a `GOMOKU_RULE_` value.
int32_t gomoku_evaluate_under(int32_t rule,
                              int32_t rows,
                              int32_t cols,
                              const int8_t *boards,
                              int32_t count,
                              float *values,
                              float *policies);

// Gives the engine's position as one of a batch, with its marks. `cells` must have room for each of
// the board's.
int32_t gomoku_engine_marked_board(GomokuHandle engine, int8_t *cells);

// Prepares a review of the engine's game, which is then free to go on. Each position will get the
// engine's time or nodes, at the top level, and the critical ones more.
int32_t gomoku_review_create(GomokuHandle engine, GomokuReview *out_review);

// Searches one position more, and gives the progress in thousandths. At 1000 the review is whole,
// and can be read. A step that `stopper` ends early is done again by the next.
int32_t gomoku_review_step(GomokuReview review, GomokuStopper stopper, int32_t *out_progress);

// Gives white's expected result, from -1000 to 1000, before the first move and after each, and the
// number of these. `scores` must have room for `GOMOKU_MAX_CELLS` + 1. After a forfeit, the last is
// the result.
int32_t gomoku_review_scores(GomokuReview review, int32_t *scores, int32_t *out_count);

// Gives a finding. They count from 0, in the game's order, and past the last it returns
// `GOMOKU_NO_MOVE`.
int32_t gomoku_review_finding(GomokuReview review,
                              int32_t index,
                              struct GomokuFinding *out_finding);

// Frees a review, whole or not.
int32_t gomoku_review_free(GomokuReview review);

// Returns the library's version, such as "1.2.3".
const char *gomoku_version(void);

// Returns the `GOMOKU_ABI_VERSION` that the library was built with.
int32_t gomoku_abi_version(void);

// Returns a status's name, such as "occupied". Names never change.
const char *gomoku_status_name(int32_t status);

// Returns a status's message, such as "the cell is occupied".
const char *gomoku_status_message(int32_t status);

// Returns the detail of this thread's latest error, such as "h8 (7, 7) is occupied", or "" if it
// has had none. The text lasts until this thread's next error or its end.
const char *gomoku_last_error(void);

// For wrappers whose garbage collector frees engines: returns 1 if it should be run now, or else 0.
//
// Ask before creating an engine, and before a search. It says 1 once, each time that the tables of
// three or more engines have grown by 128 MiB and by half.
int32_t gomoku_collection_due(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GOMOKU_H */

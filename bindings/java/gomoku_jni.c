// The native methods of gomoku.Native. Each returns the library's status, and Java does the rest.

#include <jni.h>
#include <string.h>

#include "gomoku.h"

#define NATIVE(type, name, ...) \
    JNIEXPORT type JNICALL Java_gomoku_Native_##name(JNIEnv *env, jclass native, ##__VA_ARGS__)

// The handle that stands for the global game. The library never makes this one.
#define GLOBAL 0

static jint give_ints(JNIEnv *env, jintArray out, int32_t status, const jint *values) {
    (*env)->SetIntArrayRegion(env, out, 0, (*env)->GetArrayLength(env, out), values);
    return status;
}

static jint give_handle(JNIEnv *env, jlongArray out, int32_t status, const uint64_t *handle) {
    (*env)->SetLongArrayRegion(env, out, 0, 1, &(jlong){*handle});
    return status;
}

#define LENGTH(array) (*env)->GetArrayLength(env, array)

// Makes `call` with `name` pointing to the elements of `array`, and then copies them back. It is an
// expression, whose value is the call's status, so that it nests.
#define WITH(Type, name, array, call)                                                \
    __extension__({                                                                  \
        void *name = (*env)->Get##Type##ArrayElements(env, array, NULL);             \
        int32_t name##_status = name == NULL ? GOMOKU_ERROR_OUT_OF_MEMORY : (call);  \
        if (name != NULL) (*env)->Release##Type##ArrayElements(env, array, name, 0); \
        name##_status;                                                               \
    })

// Text goes as bytes, because JNI's strings are not quite UTF-8.
static jbyteArray bytes(JNIEnv *env, const char *text) {
    jsize length = (jsize)strlen(text);
    jbyteArray array = (*env)->NewByteArray(env, length);
    if (array != NULL) (*env)->SetByteArrayRegion(env, array, 0, length, (const jbyte *)text);
    return array;
}

NATIVE(jbyteArray, version) { return bytes(env, gomoku_version()); }

NATIVE(jbyteArray, lastError) { return bytes(env, gomoku_last_error()); }

NATIVE(jint, start, jlong stopper, jint rows, jint cols, jint inicia, jintArray out) {
    jint move[2] = {-1, -1};
    int32_t status = gomoku_start_until(stopper, rows, cols, inicia);
    if (status == GOMOKU_OK) status = inicia ? gomoku_last_move(move, move + 1) : GOMOKU_NO_MOVE;
    return give_ints(env, out, status, move);
}

NATIVE(jint, joga, jlong stopper, jint row, jint col, jintArray out) {
    jint move[2] = {-1, -1};
    return give_ints(env, out, gomoku_joga_until(stopper, row, col, move, move + 1), move);
}

NATIVE(jint, startSwap2, jlong stopper, jint rows, jint cols, jintArray placed, jintArray out) {
    return WITH(Int, moves, placed,
                WITH(Int, decision, out,
                     gomoku_start_swap2(stopper, rows, cols, moves, LENGTH(placed) / 2, decision)));
}

NATIVE(jint, swap2, jlong engine, jlong stopper, jintArray out) {
    return WITH(Int, decision, out, gomoku_engine_swap2(engine, stopper, decision));
}

NATIVE(jint, ruleNumber, jbyteArray text, jintArray out) {
    return WITH(Byte, name, text, WITH(Int, rule, out, gomoku_rule_number(name, rule)));
}

NATIVE(jint, rule, jlong engine, jintArray out) {
    return WITH(Int, rule, out, gomoku_engine_rule(engine, rule));
}

NATIVE(jint, forbidden, jlong engine, jintArray out) {
    return WITH(Int, cells, out,
                engine == GLOBAL ? gomoku_forbidden(cells) : gomoku_engine_forbidden(engine, cells));
}

NATIVE(jint, foulAt, jlong engine, jint row, jint col, jintArray out) {
    return WITH(Int, foul, out, gomoku_engine_foul_at(engine, row, col, foul));
}

NATIVE(jint, foul, jlong engine, jintArray out) {
    return WITH(Int, foul, out, engine == GLOBAL ? gomoku_foul(foul) : gomoku_engine_foul(engine, foul));
}

NATIVE(jint, lastMove, jintArray out) {
    jint move[2] = {-1, -1};
    return give_ints(env, out, gomoku_last_move(move, move + 1), move);
}

NATIVE(jint, release) { return gomoku_release(); }

NATIVE(jint, outcome, jlong engine, jintArray out) {
    jint outcome = 0;
    int32_t status =
        engine == GLOBAL ? gomoku_outcome(&outcome) : gomoku_engine_outcome(engine, &outcome);
    return give_ints(env, out, status, &outcome);
}

NATIVE(jint, setOption, jlong engine, jstring key, jlong value) {
    const char *text = (*env)->GetStringUTFChars(env, key, NULL);
    if (text == NULL) return GOMOKU_ERROR_OUT_OF_MEMORY;
    int32_t status = engine == GLOBAL ? gomoku_set_option(text, value)
                                      : gomoku_engine_set_option(engine, text, value);
    (*env)->ReleaseStringUTFChars(env, key, text);
    return status;
}

NATIVE(jint, getOption, jlong engine, jstring key, jlongArray out) {
    const char *text = (*env)->GetStringUTFChars(env, key, NULL);
    if (text == NULL) return GOMOKU_ERROR_OUT_OF_MEMORY;
    uint64_t value = 0;
    int32_t status = engine == GLOBAL ? gomoku_get_option(text, &value)
                                      : gomoku_engine_get_option(engine, text, &value);
    (*env)->ReleaseStringUTFChars(env, key, text);
    (*env)->SetLongArrayRegion(env, out, 0, 1, &(jlong){value});
    return status;
}

NATIVE(jint, create, jint rows, jint cols, jlongArray out) {
    GomokuHandle engine = 0;
    return give_handle(env, out, gomoku_engine_create(rows, cols, &engine), &engine);
}

NATIVE(jint, free, jlong engine) { return gomoku_engine_free(engine); }

NATIVE(jint, restart, jlong engine, jint rows, jint cols) {
    return gomoku_engine_restart(engine, rows, cols);
}

// `stones` holds the row, the column and the colour of each.
NATIVE(jint, setPosition, jlong engine, jintArray stones, jint to_move) {
    return WITH(Int, values, stones,
                gomoku_engine_set_position(engine, values, LENGTH(stones) / 3, to_move));
}

NATIVE(jint, play, jlong engine, jint row, jint col) {
    return gomoku_engine_play(engine, row, col);
}

NATIVE(jint, playBest, jlong engine, jlong stopper, jintArray out) {
    jint move[2] = {-1, -1};
    int32_t status = gomoku_engine_play_best_until(engine, stopper, move, move + 1);
    return give_ints(env, out, status, move);
}

NATIVE(jint, undo, jlong engine) { return gomoku_engine_undo(engine); }

static jint give_figures(JNIEnv *env, jlongArray out, int32_t status, const GomokuAnalysis *found,
                         const int32_t *lines) {
    jlong figures[] = {found->score, found->verdict, found->depth, found->millis, found->nodes, *lines};
    if (status == GOMOKU_OK) (*env)->SetLongArrayRegion(env, out, 0, LENGTH(out), figures);
    return status;
}

NATIVE(jint, search, jlong engine, jlong stopper, jint wanted, jlongArray figures, jintArray out) {
    GomokuAnalysis found = {.size = sizeof found};
    int32_t count = 0;
    int32_t status = WITH(Int, lines, out,
                          gomoku_engine_search_lines(engine, stopper, &found, lines, wanted, &count));
    return give_figures(env, figures, status, &found, &count);
}

NATIVE(jint, startSearch, jlong engine, jint lines, jboolean endless, jlongArray out) {
    GomokuWatch watch = 0;
    return give_handle(env, out, gomoku_engine_start_search(engine, lines, endless, &watch), &watch);
}

NATIVE(jint, watchRead, jlong watch, jlongArray figures, jintArray out) {
    GomokuAnalysis found = {.size = sizeof found};
    int32_t count = 0, room = LENGTH(out) * sizeof(jint) / sizeof(GomokuLine);
    int32_t status = WITH(Int, lines, out, gomoku_watch_read(watch, &found, lines, room, &count));
    return give_figures(env, figures, status, &found, &count);
}

NATIVE(jint, watchWait, jlong watch, jint millis, jintArray out) {
    return WITH(Int, ended, out, gomoku_watch_wait(watch, millis, ended));
}

NATIVE(jint, watchStop, jlong watch) { return gomoku_watch_stop(watch); }

NATIVE(jint, watchFree, jlong watch) { return gomoku_watch_free(watch); }

NATIVE(jint, stop, jlong engine) { return gomoku_engine_stop(engine); }

NATIVE(jint, toMove, jlong engine, jintArray out) {
    jint colour = 0;
    return give_ints(env, out, gomoku_engine_to_move(engine, &colour), &colour);
}

NATIVE(jint, stone, jlong engine, jint row, jint col, jintArray out) {
    jint colour = 0;
    return give_ints(env, out, gomoku_engine_stone(engine, row, col, &colour), &colour);
}

NATIVE(jint, diagram, jlong engine, jobjectArray out) {
    char text[GOMOKU_DIAGRAM_BYTES] = "";
    int32_t status = gomoku_engine_diagram(engine, text, sizeof text);
    jbyteArray array = bytes(env, text);
    if (array != NULL) (*env)->SetObjectArrayElement(env, out, 0, array);
    return status;
}

NATIVE(jint, board, jlong engine, jintArray out_size, jbyteArray out_cells) {
    return WITH(Int, size, out_size,
                WITH(Byte, cells, out_cells, gomoku_engine_board(engine, size, (jint *)size + 1, cells)));
}

NATIVE(jint, markedBoard, jlong engine, jbyteArray out) {
    return WITH(Byte, cells, out, gomoku_engine_marked_board(engine, cells));
}

NATIVE(jint, moves, jlong engine, jintArray out) {
    return WITH(Int, cells, out, gomoku_engine_moves(engine, cells));
}

NATIVE(jint, winningLine, jlong engine, jintArray out) {
    return WITH(Int, cells, out, gomoku_engine_winning_line(engine, cells));
}

NATIVE(jint, readGame, jlong engine, jbyteArray file, jint rows, jint cols, jintArray out) {
    return WITH(Byte, content, file,
                WITH(Int, games, out,
                     gomoku_engine_read_game(engine, content, LENGTH(file), rows, cols, games)));
}

NATIVE(jint, selectGame, jlong engine, jint index) { return gomoku_engine_select_game(engine, index); }

typedef int32_t TextCall(GomokuHandle, const char *, char *, int32_t, int32_t *);

static jint give_text(JNIEnv *env, TextCall *call, jlong engine, jbyteArray name, jbyteArray out,
                      jintArray out_length) {
    return WITH(Byte, key, name,
                WITH(Byte, text, out,
                     WITH(Int, length, out_length, call(engine, key, text, LENGTH(out), length))));
}

NATIVE(jint, writeGame, jlong engine, jbyteArray format, jbyteArray text, jintArray length) {
    return give_text(env, gomoku_engine_write_game, engine, format, text, length);
}

NATIVE(jint, getNote, jlong engine, jbyteArray key, jbyteArray text, jintArray length) {
    return give_text(env, gomoku_engine_get_note, engine, key, text, length);
}

NATIVE(jint, setNote, jlong engine, jbyteArray name, jbyteArray note) {
    return WITH(Byte, key, name, WITH(Byte, text, note, gomoku_engine_set_note(engine, key, text)));
}

NATIVE(jint, reviewCreate, jlong engine, jlongArray out) {
    GomokuReview review = 0;
    return give_handle(env, out, gomoku_review_create(engine, &review), &review);
}

NATIVE(jint, reviewStep, jlong review, jlong stopper, jintArray out) {
    return WITH(Int, progress, out, gomoku_review_step(review, stopper, progress));
}

NATIVE(jint, reviewScores, jlong review, jintArray out, jintArray out_count) {
    return WITH(Int, scores, out,
                WITH(Int, count, out_count, gomoku_review_scores(review, scores, count)));
}

NATIVE(jint, reviewFinding, jlong review, jint index, jintArray out) {
    return WITH(Int, finding, out, gomoku_review_finding(review, index, finding));
}

NATIVE(jint, reviewFree, jlong review) { return gomoku_review_free(review); }

NATIVE(jint, evaluate, jint rule, jint rows, jint cols, jbyteArray batch,
       jfloatArray out_values, jfloatArray out_policies) {
    jsize count = LENGTH(out_values);
    return WITH(Byte, boards, batch,
                WITH(Float, values, out_values,
                     WITH(Float, policies, out_policies,
                          gomoku_evaluate_under(rule, rows, cols, boards, count, values, policies))));
}

NATIVE(jint, stopperCreate, jlongArray out) {
    GomokuStopper stopper = GOMOKU_NO_STOPPER;
    return give_handle(env, out, gomoku_stopper_create(&stopper), &stopper);
}

NATIVE(jint, stopperStop, jlong stopper) { return gomoku_stopper_stop(stopper); }

NATIVE(jint, stopperFree, jlong stopper) { return gomoku_stopper_free(stopper); }

NATIVE(jboolean, collectionDue) { return gomoku_collection_due() != 0; }

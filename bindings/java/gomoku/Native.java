package gomoku;

import java.lang.ref.Cleaner;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;

/** The C interface, and the conversions that {@link Gomoku} and {@link Engine} share. */
final class Native {
    /** The handle that stands for the global game. */
    static final long GLOBAL = 0;

    static final int MAX_CELLS = 400;
    /** The numbers of a {@code GomokuCells}: its length, and then each row and column. */
    static final int CELLS_INTS = 1 + 2 * MAX_CELLS;

    static final int NO_MOVE = 1;

    static final Cleaner CLEANER = Cleaner.create();

    static {
        Loader.load();
    }

    private Native() {}

    static int check(int status) {
        if (status < 0) {
            throw new GomokuException(GomokuException.Reason.of(status), text(lastError()));
        }
        return status;
    }

    static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** The bytes of a C string. */
    static byte[] bytes(String text) {
        if (text.indexOf('\0') >= 0) {
            throw new GomokuException(GomokuException.Reason.BAD_ARGUMENT, "a text cannot hold NUL");
        }
        return (text + '\0').getBytes(StandardCharsets.UTF_8);
    }

    /** Reads the {@code GomokuCells} that begins at {@code start}. */
    static int[][] cells(int[] numbers, int start) {
        int[][] cells = new int[numbers[start]][];
        Arrays.setAll(cells, i -> Arrays.copyOfRange(numbers, start + 1 + 2 * i, start + 3 + 2 * i));
        return cells;
    }

    /** The cells that {@code call} writes. */
    static int[][] cells(ToIntFunction<int[]> call) {
        int[] numbers = new int[CELLS_INTS];
        check(call.applyAsInt(numbers));
        return cells(numbers, 0);
    }

    static void copyCell(int[] cell, int[] numbers, int start) {
        if (cell.length != 2) {
            String message = "a stone is {row, col}, not " + cell.length + " numbers";
            throw new GomokuException(GomokuException.Reason.BAD_ARGUMENT, message);
        }
        System.arraycopy(cell, 0, numbers, start, 2);
    }

    /** The text that {@code call} writes, once it has room. The call also gives the length. */
    static byte[] sizedText(ToIntBiFunction<byte[], int[]> call) {
        byte[] text;
        int[] length = {-1};
        do {
            text = new byte[length[0] + 1];
            check(call.applyAsInt(text, length));
        } while (length[0] >= text.length);
        return Arrays.copyOf(text, length[0]);
    }

    /** The move that {@code call} writes, or null if it has none. */
    static int[] move(ToIntFunction<int[]> call) {
        int[] move = new int[2];
        return check(call.applyAsInt(move)) == NO_MOVE ? null : move;
    }

    static int number(ToIntFunction<int[]> call) {
        int[] number = new int[1];
        check(call.applyAsInt(number));
        return number[0];
    }

    static long longNumber(ToIntFunction<long[]> call) {
        long[] number = new long[1];
        check(call.applyAsInt(number));
        return number[0];
    }

    /** The library's values are unsigned, and only a seed makes sense with the top bit set. */
    static long optionValue(String key, long value) {
        if (!Objects.requireNonNull(key, "key").equals("seed") && value < 0) {
            String message = key + " cannot be " + value;
            throw new GomokuException(GomokuException.Reason.BAD_ARGUMENT, message);
        }
        return value;
    }

    static native byte[] version();

    static native byte[] lastError();

    static native int start(long stopper, int rows, int cols, int inicia, int[] move);

    static native int joga(long stopper, int row, int col, int[] move);

    static native int startSwap2(long stopper, int rows, int cols, int[] moves, int[] decision);

    static native int swap2(long engine, long stopper, int[] decision);

    static native int ruleNumber(byte[] name, int[] rule);

    static native int rule(long engine, int[] rule);

    static native int forbidden(long engine, int[] cells);

    static native int foulAt(long engine, int row, int col, int[] foul);

    static native int foul(long engine, int[] foul);

    static native int lastMove(int[] move);

    static native int release();

    static native int outcome(long engine, int[] outcome);

    static native int setOption(long engine, String key, long value);

    static native int getOption(long engine, String key, long[] value);

    static native int create(int rows, int cols, long[] engine);

    static native int free(long engine);

    static native int restart(long engine, int rows, int cols);

    static native int setPosition(long engine, int[] stones, int toMove);

    static native int play(long engine, int row, int col);

    static native int playBest(long engine, long stopper, int[] move);

    static native int undo(long engine);

    static native int search(long engine, long stopper, int count, long[] figures, int[] lines);

    static native int stop(long engine);

    static native int toMove(long engine, int[] colour);

    static native int stone(long engine, int row, int col, int[] colour);

    static native int diagram(long engine, byte[][] text);

    static native int board(long engine, int[] size, byte[] cells);

    static native int markedBoard(long engine, byte[] cells);

    static native int moves(long engine, int[] cells);

    static native int winningLine(long engine, int[] cells);

    static native int readGame(long engine, byte[] file, int rows, int cols, int[] games);

    static native int selectGame(long engine, int index);

    static native int writeGame(long engine, byte[] format, byte[] text, int[] length);

    static native int getNote(long engine, byte[] key, byte[] text, int[] length);

    static native int setNote(long engine, byte[] key, byte[] text);

    static native int startSearch(long engine, int lines, boolean endless, long[] watch);

    static native int watchRead(long watch, long[] figures, int[] lines);

    static native int watchWait(long watch, int millis, int[] ended);

    static native int watchStop(long watch);

    static native int watchFree(long watch);

    static native int reviewCreate(long engine, long[] review);

    static native int reviewStep(long review, long stopper, int[] progress);

    static native int reviewScores(long review, int[] scores, int[] count);

    static native int reviewFinding(long review, int index, int[] finding);

    static native int reviewFree(long review);

    static native int evaluate(
            int rule, int rows, int cols, byte[] boards, float[] values, float[] policies);

    static native int stopperCreate(long[] stopper);

    static native int stopperStop(long stopper);

    static native int stopperFree(long stopper);

    static native boolean collectionDue();
}

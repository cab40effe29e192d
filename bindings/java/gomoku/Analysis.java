package gomoku;

import java.util.Arrays;

/** The result of a search, for the side to move. */
public final class Analysis {
    // The places of the figures, as the native method writes them.
    private static final int SCORE = 0;
    private static final int VERDICT = 1;
    private static final int DEPTH = 2;
    private static final int MILLIS = 3;
    private static final int NODES = 4;
    private static final int LINE_LENGTH = 5;
    static final int FIGURES = 6;

    private final long[] figures;
    private final int[] line;

    Analysis(long[] figures, int[] line) {
        this.figures = figures;
        this.line = Arrays.copyOf(line, 2 * (int) figures[LINE_LENGTH]);
    }

    /**
     * The best move.
     *
     * @return {@code {row, col}}
     */
    public int[] move() {
        return Arrays.copyOf(line, 2);
    }

    /**
     * The best move, and the play expected to follow.
     *
     * @return the moves in order
     */
    public int[][] line() {
        int[][] moves = new int[line.length / 2][];
        Arrays.setAll(moves, i -> Arrays.copyOfRange(line, 2 * i, 2 * i + 2));
        return moves;
    }

    /**
     * The mover's expected result.
     *
     * @return from -1000 to 1000
     */
    public int score() {
        return (int) figures[SCORE];
    }

    /**
     * The exact value of the position.
     *
     * @return that value, or {@link Verdict#UNKNOWN}
     */
    public Verdict verdict() {
        return Verdict.values()[(int) figures[VERDICT]];
    }

    /**
     * The last depth that the search finished.
     *
     * @return plies
     */
    public int depth() {
        return (int) figures[DEPTH];
    }

    /**
     * The time taken.
     *
     * @return milliseconds
     */
    public int millis() {
        return (int) figures[MILLIS];
    }

    /**
     * The work done.
     *
     * @return the moves made in the search, over all threads
     */
    public long nodes() {
        return figures[NODES];
    }

    @Override
    public String toString() {
        return "Analysis[move=" + Arrays.toString(move()) + ", score=" + score() + ", verdict="
                + verdict() + ", depth=" + depth() + ", nodes=" + nodes() + "]";
    }
}

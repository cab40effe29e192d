package gomoku;

import java.util.Objects;

/** The one global game, played by the course's two calls. For a second game, use {@link Engine}. */
public final class Gomoku {
    private Gomoku() {}

    /**
     * Begins the game, at any time. It is freestyle unless {@link #setRule} has been called.
     *
     * @param rows from 5 to 19
     * @param cols from 5 to 19
     * @param inicia 1 if the engine is white, 0 if it is black
     * @return white's opening move, or null if the engine is black
     */
    public static int[] start(int rows, int cols, int inicia) {
        return startUntil(new Stopper(), rows, cols, inicia);
    }

    /**
     * As {@link #start}, but a stopper can end the search for white's opening early.
     *
     * @param stopper ends the search
     * @param rows from 5 to 19
     * @param cols from 5 to 19
     * @param inicia 1 if the engine is white, 0 if it is black
     * @return white's opening move, or null if the engine is black
     */
    public static int[] startUntil(Stopper stopper, int rows, int cols, int inicia) {
        return Native.move(move ->
                InterruptibleSearch.run(stopper, own -> Native.start(own, rows, cols, inicia, move)));
    }

    /**
     * Begins the game with the moves of Swap2 so far, and decides as {@link Engine#swap2} does.
     *
     * <p>If the choice is left to the opponent, give {@link #joga} its move if it takes black, or
     * (-1, -1) if it takes white. If it places two stones, call this with all five.
     *
     * @param rows from 5 to 19
     * @param cols from 5 to 19
     * @param moves 0, 3 or 5 of them, each {@code {row, col}}
     * @return what the engine did
     */
    public static Decision startSwap2(int rows, int cols, int[]... moves) {
        return startSwap2Until(new Stopper(), rows, cols, moves);
    }

    /**
     * As {@link #startSwap2}, but a stopper can end the search early.
     *
     * @param stopper ends the search
     * @param rows from 5 to 19
     * @param cols from 5 to 19
     * @param moves 0, 3 or 5 of them
     * @return what the engine did
     */
    public static Decision startSwap2Until(Stopper stopper, int rows, int cols, int[]... moves) {
        int[] numbers = new int[2 * moves.length];
        for (int i = 0; i < moves.length; i++) {
            Native.copyCell(moves[i], numbers, 2 * i);
        }
        return Decision.from(out ->
                InterruptibleSearch.run(stopper, own -> Native.startSwap2(own, rows, cols, numbers, out)));
    }

    /**
     * Takes the opponent's move, and replies. One on a forbidden point loses: see {@link #foul}.
     *
     * @param row the opponent's row, from 0
     * @param col the opponent's column, from 0
     * @return the reply, or null if the opponent's move ended the game
     */
    public static int[] joga(int row, int col) {
        return jogaUntil(new Stopper(), row, col);
    }

    /**
     * As {@link #joga}, but a stopper can end the search early. The best reply so far is played.
     *
     * @param stopper ends the search
     * @param row the opponent's row, from 0
     * @param col the opponent's column, from 0
     * @return the reply, or null if the opponent's move ended the game
     */
    public static int[] jogaUntil(Stopper stopper, int row, int col) {
        return Native.move(move ->
                InterruptibleSearch.run(stopper, own -> Native.joga(own, row, col, move)));
    }

    /**
     * Recalls the engine's last move.
     *
     * @return that move, or null before its first
     */
    public static int[] lastMove() {
        return Native.move(Native::lastMove);
    }

    /**
     * Tells how the game stands.
     *
     * @return the outcome so far
     */
    public static Outcome outcome() {
        return Outcome.values()[Native.number(out -> Native.outcome(Native.GLOBAL, out))];
    }

    /**
     * Lists white's forbidden points, whoever is to move. Only renju has any.
     *
     * @return each {@code {row, col}}, row by row
     */
    public static int[][] forbidden() {
        return Native.cells(cells -> Native.forbidden(Native.GLOBAL, cells));
    }

    /**
     * Tells whether a foul ended the game.
     *
     * @return that foul, or null
     */
    public static Foul foul() {
        return Foul.of(Native.number(out -> Native.foul(Native.GLOBAL, out)));
    }

    /**
     * Sets the rule: at once on an empty board, and otherwise from the next start.
     *
     * @param rule of the games until {@link #release}
     */
    public static void setRule(Rule rule) {
        setOption("rule", rule.number());
    }

    /**
     * Sets an option for this game, started or not, and for those that follow.
     *
     * @param key {@code time_ms}, {@code reserve_ms}, {@code threads}, {@code hash_mb}, {@code
     *     seed}, {@code node_limit}, {@code level}, {@code book}, {@code ponder} or {@code rule}
     * @param value its new value
     */
    public static void setOption(String key, long value) {
        Native.check(Native.setOption(Native.GLOBAL, key, Native.optionValue(key, value)));
    }

    /**
     * Reads an option.
     *
     * @param key as for {@link #setOption}
     * @return its value
     */
    public static long getOption(String key) {
        Objects.requireNonNull(key, "key");
        return Native.longNumber(out -> Native.getOption(Native.GLOBAL, key, out));
    }

    /** Ends the game, releases its memory and forgets its options. */
    public static void release() {
        Native.check(Native.release());
    }

    /**
     * Names the library's version. Call it early to load the library ahead of any clock.
     *
     * @return a version such as "1.2.3"
     */
    public static String version() {
        return Native.text(Native.version());
    }
}

package gomoku;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongToIntFunction;

/**
 * An independent game. Any thread may call it; while it searches, every call but {@link #stop} and
 * {@link #close} is refused as busy.
 */
public final class Engine implements AutoCloseable {
    private final long handle;
    private final Cleaner.Cleanable cleanable;

    /**
     * Creates an engine with an empty board.
     *
     * @param rows from 5 to 20
     * @param cols from 5 to 20
     */
    public Engine(int rows, int cols) {
        collectDroppedEngines();
        long created = Native.longNumber(out -> Native.create(rows, cols, out));
        handle = created;
        cleanable = Native.CLEANER.register(this, () -> Native.free(created));
    }

    /**
     * Creates an engine with an empty board, under a rule.
     *
     * @param rows from 5 to 20
     * @param cols from 5 to 20
     * @param rule of its games
     */
    public Engine(int rows, int cols, Rule rule) {
        this(rows, cols);
        setRule(rule);
    }

    /**
     * Begins a new game on an empty board, with the same options.
     *
     * @param rows from 5 to 20
     * @param cols from 5 to 20
     */
    public void restart(int rows, int cols) {
        call(engine -> Native.restart(engine, rows, cols));
    }

    /**
     * Replaces the position. These stones cannot be undone.
     *
     * @param white white's stones, each {@code {row, col}}
     * @param black black's stones
     * @param toMove the side to move
     */
    public void setPosition(int[][] white, int[][] black, Colour toMove) {
        int[] stones = new int[3 * (white.length + black.length)];
        for (int i = 0; i < stones.length / 3; i++) {
            Native.copyCell(i < white.length ? white[i] : black[i - white.length], stones, 3 * i);
            stones[3 * i + 2] = (i < white.length ? Colour.WHITE : Colour.BLACK).code();
        }
        call(engine -> Native.setPosition(engine, stones, toMove.code()));
    }

    /**
     * Plays a move for the side to move. One on a forbidden point is played, and loses.
     *
     * @param row from 0
     * @param col from 0
     */
    public void play(int row, int col) {
        call(engine -> Native.play(engine, row, col));
    }

    /**
     * Finds a move for the side to move, and plays it. A forced move comes at once.
     *
     * @return that move
     */
    public int[] playBest() {
        return playBestUntil(new Stopper());
    }

    /**
     * As {@link #playBest}, but a stopper can end the search early. The best move so far is played.
     *
     * @param stopper ends the search
     * @return that move
     */
    public int[] playBestUntil(Stopper stopper) {
        return Native.move(move -> think(stopper, (engine, own) -> Native.playBest(engine, own, move)));
    }

    /**
     * Makes the decision of Swap2 that is due after 0, 3 or 5 moves, and plays its stones. The
     * opponent's stones are ordinary moves, for {@link #play}.
     *
     * @return what it did
     */
    public Decision swap2() {
        return swap2Until(new Stopper());
    }

    /**
     * As {@link #swap2}, but a stopper can end the search early.
     *
     * @param stopper ends the search
     * @return what it did
     */
    public Decision swap2Until(Stopper stopper) {
        return Decision.from(out -> think(stopper, (engine, own) -> Native.swap2(engine, own, out)));
    }

    /** Takes back the last move. */
    public void undo() {
        call(Native::undo);
    }

    /**
     * Analyses the position for the side to move, without playing.
     *
     * @return what the search found
     */
    public Analysis search() {
        return searchUntil(new Stopper());
    }

    // Not an overload, with which `executor.submit(engine::search)` would no longer compile.
    /**
     * As {@link #search}, but a stopper can end it early.
     *
     * @param stopper ends the search
     * @return what the search found
     */
    public Analysis searchUntil(Stopper stopper) {
        return searchLinesUntil(stopper, 1);
    }

    /**
     * As {@link #search}, for several moves.
     *
     * @param lines how many, from 1 to 400
     * @return what the search found
     */
    public Analysis searchLines(int lines) {
        return searchLinesUntil(new Stopper(), lines);
    }

    /**
     * As {@link #searchLines}, but a stopper can end it early.
     *
     * @param stopper ends the search
     * @param lines how many moves
     * @return what the search found
     */
    public Analysis searchLinesUntil(Stopper stopper, int lines) {
        return Analysis.from(lines, (figures, out) ->
                think(stopper, (engine, own) -> Native.search(engine, own, lines, figures, out)));
    }

    /**
     * Begins {@link #searchLines} in the background. A call that changes this engine, searches it or
     * closes it first ends that search.
     *
     * @param lines how many moves
     * @return the search's watch
     */
    public Watch startSearch(int lines) {
        return watch(lines, false);
    }

    /**
     * As {@link #startSearch}, but it runs at full strength until it is stopped or has no more to
     * learn.
     *
     * @param lines how many moves
     * @return the search's watch
     */
    public Watch startEndlessSearch(int lines) {
        return watch(lines, true);
    }

    /**
     * Finds what went wrong in the game. Each position gets this engine's time or nodes.
     *
     * @param progress is told, on this thread, the share of the work that is done, up to 1
     * @return the review, or null if this thread was interrupted
     */
    public Review review(DoubleConsumer progress) {
        return reviewUntil(new Stopper(), progress);
    }

    /**
     * As {@link #review}, but a stopper can end it early.
     *
     * @param stopper ends the review
     * @param progress as for {@link #review}
     * @return the review, or null if it was ended
     */
    public Review reviewUntil(Stopper stopper, DoubleConsumer progress) {
        long review = Native.longNumber(out -> call(engine -> Native.reviewCreate(engine, out)));
        return Review.run(review, stopper, progress);
    }

    /**
     * Makes a search on another thread return its best move so far. With none, does nothing, so it
     * misses a search that is just about to begin. A {@link Stopper} does not.
     */
    public void stop() {
        call(Native::stop);
    }

    /**
     * Tells how the game stands.
     *
     * @return the outcome so far
     */
    public Outcome outcome() {
        return Outcome.values()[Native.number(out -> call(engine -> Native.outcome(engine, out)))];
    }

    /**
     * Tells the rule of the game on the board.
     *
     * @return its file's, if that states one, or else the one that was set when it began
     */
    public Rule rule() {
        return Rule.of(Native.number(out -> call(engine -> Native.rule(engine, out))));
    }

    /**
     * Sets the rule: at once on an empty board, and otherwise from the next game.
     *
     * @param rule of new games, and of files that state none
     */
    public void setRule(Rule rule) {
        setOption("rule", rule.number());
    }

    /**
     * Lists white's forbidden points, whoever is to move. Only renju has any.
     *
     * @return each {@code {row, col}}, row by row
     */
    public int[][] forbidden() {
        return Native.cells(cells -> call(engine -> Native.forbidden(engine, cells)));
    }

    /**
     * Tells why a point is forbidden.
     *
     * @param row from 0
     * @param col from 0
     * @return the foul that white's move there would be, or null
     */
    public Foul foulAt(int row, int col) {
        return Foul.of(Native.number(out -> call(engine -> Native.foulAt(engine, row, col, out))));
    }

    /**
     * Tells whether a foul ended the game.
     *
     * @return that foul, or null
     */
    public Foul foul() {
        return Foul.of(Native.number(out -> call(engine -> Native.foul(engine, out))));
    }

    /**
     * Tells whose turn it is.
     *
     * @return the side to move
     */
    public Colour toMove() {
        return Colour.of(Native.number(out -> call(engine -> Native.toMove(engine, out))));
    }

    /**
     * Looks at a cell.
     *
     * @param row from 0
     * @param col from 0
     * @return the colour of its stone, or null if it is empty
     */
    public Colour stone(int row, int col) {
        return Colour.of(Native.number(out -> call(engine -> Native.stone(engine, row, col, out))));
    }

    /**
     * Tells the board's size.
     *
     * @return {@code {rows, cols}}
     */
    public int[] size() {
        int[] size = new int[2];
        call(engine -> Native.board(engine, size, new byte[Native.MAX_CELLS]));
        return size;
    }

    /**
     * Gives the whole board.
     *
     * @return the rows, each with its stones' colours, and null for an empty cell
     */
    public Colour[][] board() {
        int[] size = new int[2];
        byte[] cells = new byte[Native.MAX_CELLS];
        call(engine -> Native.board(engine, size, cells));
        Colour[][] board = new Colour[size[0]][size[1]];
        for (int i = 0; i < size[0] * size[1]; i++) {
            board[i / size[1]][i % size[1]] = Colour.of(cells[i]);
        }
        return board;
    }

    /**
     * Gives the position as {@link Network#evaluate} takes it.
     *
     * @return the cells, row by row, with the last two moves marked
     */
    public byte[] markedBoard() {
        byte[] cells = new byte[Native.MAX_CELLS];
        call(engine -> Native.markedBoard(engine, cells));
        int[] size = size();
        return Arrays.copyOf(cells, size[0] * size[1]);
    }

    /**
     * Lists the moves played.
     *
     * @return each {@code {row, col}} in order, without the stones that were set up
     */
    public int[][] moves() {
        return Native.cells(cells -> call(engine -> Native.moves(engine, cells)));
    }

    /**
     * Lists the stones that won the game.
     *
     * @return them from one end of their line to the other, or none
     */
    public int[][] winningLine() {
        return Native.cells(cells -> call(engine -> Native.winningLine(engine, cells)));
    }

    /**
     * Reads a game file, and puts its first game on the board.
     *
     * @param file psq, rec, SGF, PlayOK, RenLib, RenjuNet, or moves such as "1. h8 i9"
     * @return the number of its games
     */
    public int readGame(byte[] file) {
        return readGame(file, 0, 0);
    }

    /**
     * As {@link #readGame(byte[])}, with the size of a file that states none.
     *
     * @param file the file's bytes
     * @param rows from 5 to 20
     * @param cols from 5 to 20
     * @return the number of its games
     */
    public int readGame(byte[] file, int rows, int cols) {
        Objects.requireNonNull(file, "file");
        return Native.number(out -> call(engine -> Native.readGame(engine, file, rows, cols, out)));
    }

    /**
     * Puts another game of the file that was read on the board.
     *
     * @param index from 0
     */
    public void selectGame(int index) {
        call(engine -> Native.selectGame(engine, index));
    }

    /**
     * Writes the game, with its notes.
     *
     * @param format "sgf", "psq", "pos" or "rec"
     * @return the file's bytes, in UTF-8
     */
    public byte[] writeGame(String format) {
        return Native.sizedText((text, length) ->
                call(engine -> Native.writeGame(engine, Native.bytes(format), text, length)));
    }

    /**
     * Reads one of the game's notes.
     *
     * @param key "white", "black", "title", "comment", "ruling" or "warnings"
     * @return its text, which is empty if it is not known
     */
    public String getNote(String key) {
        return Native.text(Native.sizedText((text, length) ->
                call(engine -> Native.getNote(engine, Native.bytes(key), text, length))));
    }

    /**
     * Sets one of the game's notes.
     *
     * @param key as for {@link #getNote}, but not "warnings"
     * @param text its new text
     */
    public void setNote(String key, String text) {
        call(engine -> Native.setNote(engine, Native.bytes(key), Native.bytes(text)));
    }

    /**
     * Draws the board and its forbidden points for people to read.
     *
     * @return lines of text, whose layout may change
     */
    public String diagram() {
        byte[][] text = new byte[1][];
        call(engine -> Native.diagram(engine, text));
        return Native.text(text[0]);
    }

    /**
     * Sets an option.
     *
     * @param key as for {@link Gomoku#setOption}, or {@code black_first}
     * @param value its new value
     */
    public void setOption(String key, long value) {
        call(engine -> Native.setOption(engine, key, Native.optionValue(key, value)));
    }

    /**
     * Reads an option.
     *
     * @param key as for {@link Gomoku#setOption}
     * @return its value
     */
    public long getOption(String key) {
        Objects.requireNonNull(key, "key");
        return Native.longNumber(out -> call(engine -> Native.getOption(engine, key, out)));
    }

    /** Frees the engine, after stopping a running search. Closing it again does nothing. */
    @Override
    public void close() {
        cleanable.clean();
    }

    /** The collector cannot see the engines' tables, so the library says when it should run. */
    private static void collectDroppedEngines() {
        if (Native.collectionDue()) {
            System.gc();
        }
    }

    private Watch watch(int lines, boolean endless) {
        collectDroppedEngines();
        long watch = Native.longNumber(out ->
                call(engine -> Native.startSearch(engine, lines, endless, out)));
        return new Watch(this, watch, lines);
    }

    /** Makes a call that searches. It takes this engine's handle and a stopper of the library's. */
    private int think(Stopper stopper, LongBinaryOperator search) {
        collectDroppedEngines();
        return call(engine ->
                InterruptibleSearch.run(stopper, own -> (int) search.applyAsLong(engine, own)));
    }

    private int call(LongToIntFunction call) {
        try {
            return Native.check(call.applyAsInt(handle));
        } finally {
            // Or the cleaner could free an engine in the middle of its last search.
            Reference.reachabilityFence(this);
        }
    }
}

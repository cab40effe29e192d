package gomoku;

/** How a game stands. The order is that of the C interface. */
public enum Outcome {
    /** The game goes on. */
    PLAYING,
    /** White has five or more in line. */
    WHITE_WINS,
    /** Black has five or more in line. */
    BLACK_WINS,
    /** The board is full. */
    DRAW
}

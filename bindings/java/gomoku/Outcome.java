package gomoku;

/** How a game stands. The order is that of the C interface. */
public enum Outcome {
    /** The game goes on. */
    PLAYING,
    /** White has a line that wins by the rule. */
    WHITE_WINS,
    /** Black has one, or white has lost by a foul. */
    BLACK_WINS,
    /** The board has no move left. */
    DRAW
}

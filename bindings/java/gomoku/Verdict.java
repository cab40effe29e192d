package gomoku;

/** What a search established for the side to move. The order is that of the C interface. */
public enum Verdict {
    /** The search did not settle the position. */
    UNKNOWN,
    /** The side to move can force a win. */
    WIN,
    /** Its opponent can. */
    LOSS,
    /** Neither can. */
    DRAW
}

package gomoku;

/** A player. */
public enum Colour {
    /** Moves first. */
    WHITE,
    /** Moves second. */
    BLACK;

    /** The C interface counts colours from 1, and an empty cell is 0. */
    static Colour of(int code) {
        return code == 0 ? null : values()[code - 1];
    }

    int code() {
        return ordinal() + 1;
    }
}

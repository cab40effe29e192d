package gomoku;

/** A move that loses the game for white under renju. The order is that of the C interface. */
public enum Foul {
    /** Six or more in line. */
    OVERLINE,
    /** Two fours at once. */
    DOUBLE_FOUR,
    /** Two open threes at once. */
    DOUBLE_THREE;

    /** The C interface counts fouls from 1, and none is 0. */
    static Foul of(int code) {
        return code == 0 ? null : values()[code - 1];
    }
}

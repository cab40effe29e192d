package gomoku;

import java.util.Arrays;

/** A way to play five-in-a-row. White moves first under each. */
public enum Rule {
    /** Five or more in line wins. */
    FREESTYLE(0),
    /** Exactly five wins. */
    STANDARD(1),
    /** White wins with exactly five, and loses by a {@link Foul}. Black wins with five or more. */
    RENJU(4),
    /** Exactly five wins, unless the opponent's stones block both its ends. */
    CARO(9),
    /** Six or more wins, and so does five unless the opponent's stones block both its ends. */
    CARO_SIX(8);

    private final int number;

    Rule(int number) {
        this.number = number;
    }

    /**
     * Finds a rule by the name that the other tools give it.
     *
     * @param name such as "renju" or "caro-six"
     * @return that rule
     */
    public static Rule named(String name) {
        return of(Native.number(out -> Native.ruleNumber(Native.bytes(name), out)));
    }

    /**
     * Gives Gomocup's number for the rule.
     *
     * @return its value as the option {@code rule}
     */
    public int number() {
        return number;
    }

    static Rule of(int number) {
        return Arrays.stream(values()).filter(rule -> rule.number == number).findAny().orElseThrow();
    }
}

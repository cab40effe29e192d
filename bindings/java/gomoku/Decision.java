package gomoku;

import java.util.Arrays;
import java.util.function.ToIntFunction;

/** What the engine did at its stage of the Swap2 opening. */
public final class Decision {
    /** The numbers of a {@code GomokuDecision}: the colour, and then the moves. */
    private final int[] numbers = new int[1 + Native.CELLS_INTS];

    private Decision() {}

    /** The decision that {@code call} writes. */
    static Decision from(ToIntFunction<int[]> call) {
        Decision decision = new Decision();
        Native.check(call.applyAsInt(decision.numbers));
        return decision;
    }

    /**
     * The colour that the engine took, which ends the opening.
     *
     * @return that colour, or null if the opponent chooses
     */
    public Colour colour() {
        return Colour.of(numbers[0]);
    }

    /**
     * The stones that the engine played.
     *
     * @return three to open, two to hand the choice over, its move if it took black, and none if it
     *     took white
     */
    public int[][] moves() {
        return Native.cells(numbers, 1);
    }

    @Override
    public String toString() {
        return "Decision[colour=" + colour() + ", moves=" + Arrays.deepToString(moves()) + "]";
    }
}

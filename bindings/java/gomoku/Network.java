package gomoku;

import java.util.Arrays;
import java.util.List;

/** The network with no search around it, for a search or a study of one's own. */
public final class Network {
    /** Added to a stone, marks it as the last move. Its opponent is then to move. */
    public static final int LAST_MOVE = 4;

    /** Added to a stone, marks it as the move before the last. */
    public static final int PREVIOUS_MOVE = 8;

    /** What the network makes of one position, for the side to move. */
    public static final class Prediction {
        private final float value;
        private final float[] policy;

        private Prediction(float value, float[] policy) {
            this.value = value;
            this.policy = policy;
        }

        /**
         * The mover's expected result.
         *
         * @return from -1 to 1
         */
        public float value() {
            return value;
        }

        /**
         * The probability that each cell is the best move.
         *
         * @return those of the cells, row by row
         */
        public float[] policy() {
            return policy.clone();
        }
    }

    private Network() {}

    /**
     * Gives the value and the policy of a batch of freestyle positions. With no move marked, the side
     * with fewer stones is to move, or else white.
     *
     * @param rows from 5 to 20
     * @param cols from 5 to 20
     * @param boards each one's cells, row by row: 0 is empty, 1 white and 2 black. {@link
     *     Engine#markedBoard} gives one
     * @return a prediction for each
     */
    public static List<Prediction> evaluate(int rows, int cols, byte[]... boards) {
        return evaluateUnder(Rule.FREESTYLE, rows, cols, boards);
    }

    /**
     * As {@link #evaluate}, under a rule.
     *
     * @param rule of all the positions
     * @param rows from 5 to 20
     * @param cols from 5 to 20
     * @param boards each one's cells, row by row
     * @return a prediction for each
     */
    public static List<Prediction> evaluateUnder(Rule rule, int rows, int cols, byte[]... boards) {
        // An empty batch has the library judge the size.
        Native.check(Native.evaluate(rule.number(), rows, cols, new byte[0], new float[0], new float[0]));
        int area = rows * cols;
        byte[] cells = new byte[Math.multiplyExact(area, boards.length)];
        for (int i = 0; i < boards.length; i++) {
            if (boards[i].length != area) {
                String message = "position " + i + " has " + boards[i].length + " cells, not " + area;
                throw new GomokuException(GomokuException.Reason.BAD_ARGUMENT, message);
            }
            System.arraycopy(boards[i], 0, cells, i * area, area);
        }
        float[] values = new float[boards.length];
        float[] policies = new float[cells.length];
        Native.check(Native.evaluate(rule.number(), rows, cols, cells, values, policies));
        Prediction[] predictions = new Prediction[boards.length];
        Arrays.setAll(predictions, i ->
                new Prediction(values[i], Arrays.copyOfRange(policies, i * area, (i + 1) * area)));
        return List.of(predictions);
    }
}

import gomoku.Analysis;
import gomoku.Colour;
import gomoku.Engine;
import gomoku.Gomoku;
import gomoku.GomokuException;
import gomoku.GomokuException.Reason;
import gomoku.Outcome;
import gomoku.Verdict;
import java.util.Arrays;
import java.util.Objects;

/**
 * A client of the whole first interface. If it stops building or passing, users' programs have
 * broken too: mend the wrapper, not this file.
 */
public class Frozen {
    static void same(Object actual, Object expected) {
        if (!Objects.deepEquals(actual, expected)) {
            throw new AssertionError(Arrays.deepToString(new Object[] {actual, expected}));
        }
    }

    static String refused(Reason reason, Runnable call) {
        try {
            call.run();
        } catch (GomokuException error) {
            same(error.reason(), reason);
            return error.getMessage();
        }
        throw new AssertionError("expected " + reason);
    }

    static void globalGame() {
        refused(Reason.NOT_STARTED, () -> Gomoku.joga(0, 0));
        refused(Reason.BAD_SIZE, () -> Gomoku.start(20, 5, 0));
        refused(Reason.BAD_ARGUMENT, () -> Gomoku.start(5, 5, 2));
        refused(Reason.BAD_ARGUMENT, () -> Gomoku.setOption("node_limit", -1));
        same(refused(Reason.BAD_ARGUMENT, () -> Gomoku.getOption("n\u00f3s")).contains("n\u00f3s"), true);
        Gomoku.setOption("node_limit", 500);
        same(Gomoku.getOption("node_limit"), 500L);
        same(Gomoku.start(19, 5, 0), null);
        same(Gomoku.lastMove(), null);
        refused(Reason.OFF_BOARD, () -> Gomoku.joga(4, 18));
        same(Gomoku.joga(18, 4), Gomoku.lastMove());
        refused(Reason.OCCUPIED, () -> Gomoku.joga(18, 4));
        same(Gomoku.start(10, 7, 1), Gomoku.lastMove());
        same(Gomoku.outcome(), Outcome.PLAYING);
    }

    /** White moves last on this board, so a game that fills it ends with no reply. */
    static void drawnGame() {
        try (Engine white = new Engine(5, 5)) {
            white.setOption("node_limit", 500);
            Gomoku.start(5, 5, 0);
            int[] reply;
            do {
                int[] move = white.playBest();
                reply = Gomoku.joga(move[0], move[1]);
                if (reply != null) {
                    white.play(reply[0], reply[1]);
                }
            } while (reply != null);
            same(Gomoku.outcome(), Outcome.DRAW);
            refused(Reason.GAME_OVER, () -> Gomoku.joga(0, 0));
        }
        Gomoku.release();
        refused(Reason.NOT_STARTED, Gomoku::outcome);
    }

    static void engines() {
        Engine engine = new Engine(20, 7);
        engine.setOption("node_limit", 500);
        engine.setOption("seed", -1);
        same(engine.getOption("seed"), -1L);
        int[][] four = {{19, 1}, {19, 2}, {19, 3}, {19, 4}};
        refused(Reason.OCCUPIED, () -> engine.setPosition(four, four, Colour.BLACK));
        engine.setPosition(new int[][] {{19, 0}}, four, Colour.BLACK);
        Analysis found = engine.search();
        same(found.move(), new int[] {19, 5});
        same(found.line(), new int[][] {{19, 5}});
        same(found.verdict(), Verdict.WIN);
        same(found.score(), 1000);
        same(engine.playBest(), found.move());
        same(engine.outcome(), Outcome.BLACK_WINS);
        engine.undo();
        same(engine.stone(19, 5), null);
        same(engine.stone(19, 0), Colour.WHITE);
        same(engine.toMove(), Colour.BLACK);
        engine.restart(20, 20);
        same(engine.diagram().lines().count() >= 20, true);
        engine.play(9, 9);
        engine.play(10, 10);
        engine.stop();
        found = engine.search();
        same(found.nodes() > 0 && found.depth() < found.nodes() && found.millis() >= 0, true);
        engine.close();
        engine.close();
        refused(Reason.BAD_HANDLE, engine::undo);
    }

    public static void main(String[] args) {
        same(Gomoku.version().matches("\\d+\\.\\d+\\.\\d+.*"), true);
        globalGame();
        drawnGame();
        engines();
    }
}

import gomoku.Colour;
import gomoku.Decision;
import gomoku.Engine;
import gomoku.Foul;
import gomoku.Gomoku;
import gomoku.GomokuException;
import gomoku.Network;
import gomoku.Outcome;
import gomoku.Rule;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The rules, forbidden points, fouls and Swap2. */
public class Rules {
    static void expect(boolean condition) {
        if (!condition) {
            throw new AssertionError();
        }
    }

    static GomokuException.Reason refusal(Runnable call) {
        try {
            call.run();
            return null;
        } catch (GomokuException error) {
            return error.reason();
        }
    }

    static void renju(Engine engine) {
        engine.readGame("1. f8 a1 2. g8 o1 3. h6 a15 4. h7 o15".getBytes(StandardCharsets.UTF_8));
        expect(Arrays.deepEquals(engine.forbidden(), new int[][] {{7, 7}}));
        expect(engine.foulAt(7, 7) == Foul.DOUBLE_THREE && engine.foul() == null);
        expect(engine.diagram().contains("O O *"));
        engine.play(7, 7);
        expect(engine.outcome() == Outcome.BLACK_WINS && engine.foul() == Foul.DOUBLE_THREE);
        expect(Network.evaluateUnder(Rule.RENJU, 15, 15, engine.markedBoard()).get(0).value() == 1);
        expect(Network.evaluate(15, 15, engine.markedBoard()).get(0).value() < 0);
    }

    static void swap2(Engine engine) {
        engine.restart(15, 15);
        engine.setOption("node_limit", 300);
        Decision opening = engine.swap2();
        expect(opening.colour() == null && Arrays.deepEquals(opening.moves(), engine.moves()));

        Gomoku.setOption("node_limit", 300);
        Gomoku.setRule(Rule.RENJU);
        expect(Gomoku.getOption("rule") == 4 && Gomoku.startSwap2(15, 15).moves().length == 3);
        expect(Gomoku.joga(-1, -1) != null && Gomoku.forbidden().length == 0 && Gomoku.foul() == null);
        Decision choice = Gomoku.startSwap2(15, 15, new int[][] {{7, 7}, {7, 8}, {2, 2}, {9, 9}, {12, 3}});
        expect(choice.colour() == (choice.moves().length == 0 ? Colour.WHITE : Colour.BLACK));
        expect(refusal(() -> Gomoku.startSwap2(15, 15, new int[] {7, 7})) == GomokuException.Reason.BAD_ARGUMENT);
    }

    public static void main(String[] args) {
        try (Engine engine = new Engine(15, 15, Rule.RENJU)) {
            renju(engine);
            swap2(engine);
            for (Rule rule : Rule.values()) {
                engine.setRule(Rule.named(rule.name().replace('_', '-')));
                engine.restart(9, 9);
                expect(engine.rule() == rule);
            }
        }
        expect(refusal(() -> Rule.named("pente")) == GomokuException.Reason.BAD_ARGUMENT);
    }
}

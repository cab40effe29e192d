import gomoku.Engine;
import gomoku.Gomoku;
import gomoku.Outcome;
import java.util.Locale;

/** Plays a whole game: the global game is white, and an engine is black. Usage: Game ROWS COLS */
public class Game {
    public static void main(String[] args) {
        int rows = Integer.parseInt(args[0]);
        int cols = Integer.parseInt(args[1]);
        try (Engine black = new Engine(rows, cols)) {
            int[] move = null;
            for (boolean white = true; black.outcome() == Outcome.PLAYING; white = !white) {
                long started = System.nanoTime();
                if (white) {
                    move = move == null ? Gomoku.start(rows, cols, 1) : Gomoku.joga(move[0], move[1]);
                    black.play(move[0], move[1]);
                } else {
                    move = black.playBest();
                }
                long taken = (System.nanoTime() - started) / 1_000_000;
                System.out.printf(
                        "%s%n%s plays (%d, %d) in %d ms%n",
                        black.diagram(), white ? "white" : "black", move[0], move[1], taken);
            }
            System.out.println(black.outcome().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        }
    }
}

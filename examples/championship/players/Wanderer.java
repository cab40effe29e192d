import java.awt.Point;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Plays at random among the free cells nearest to its own last stone. */
public class Wanderer {
    private final List<Point> free = new ArrayList<>();
    private Point last;

    public int[] start(int rows, int cols, int inicia) {
        free.clear();
        for (int cell = 0; cell < rows * cols; cell++) {
            free.add(new Point(cell % cols, cell / cols));
        }
        Collections.shuffle(free);
        last = new Point(cols / 2, rows / 2);
        return inicia == 1 ? wander() : null;
    }

    public int[] joga(int row, int col) {
        free.remove(new Point(col, row));
        return wander();
    }

    private int[] wander() {
        last = Collections.min(free, Comparator.comparingDouble(last::distanceSq));
        free.remove(last);
        return new int[] {last.y, last.x};
    }
}

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Takes the first free cell, but as white it misbehaves in a way that the board's rows choose. */
public class Unruly {
    private final boolean[] taken = new boolean[400];
    private final List<byte[]> hoard = new ArrayList<>();
    private int width, vice;

    public int[] start(int rows, int cols, int inicia) {
        width = cols;
        vice = rows * inicia;
        return inicia == 1 ? firstFree() : null;
    }

    public int[] joga(int row, int col) throws Exception {
        taken[row * width + col] = true;
        while (vice == 6) {
            Thread.onSpinWait();
        }
        if (vice == 7) {
            System.exit(3);
        }
        while (vice == 8) {
            System.out.println("flood flood flood flood flood flood flood flood");
        }
        for (int i = 0; vice == 9 && i < 100; i++) {
            new ProcessBuilder("sleep", "60").inheritIO().start();
        }
        while (vice == 10 && hoard.size() < 1000) {
            hoard.add(new byte[1 << 20]);
        }
        switch (vice) {
            case 11: return new int[] {new Scanner(System.in).nextInt(), 0};
            case 12: return new int[] {row, col};
            case 13: return new int[] {vice, 0};
            case 14: return new int[] {0, 4, 0};
            case 15: return new int[] {1 / row, 0};
            default: return firstFree();
        }
    }

    private int[] firstFree() {
        int cell = 0;
        while (taken[cell]) {
            cell++;
        }
        taken[cell] = true;
        return new int[] {cell / width, cell % width};
    }
}

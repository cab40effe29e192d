import gomoku.Gomoku;

public class Client {
    public static void main(String[] args) {
        Gomoku.start(10, 10, 0);
        int[] move = Gomoku.joga(5, 5);
        System.out.printf("black answers (%d, %d)%n", move[0], move[1]);
    }
}

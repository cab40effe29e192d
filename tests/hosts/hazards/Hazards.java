import gomoku.Engine;
import gomoku.Gomoku;
import gomoku.GomokuException;
import gomoku.GomokuException.Reason;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The ways in which a JVM could be hurt by the library. Give it an empty java.io.tmpdir. */
public class Hazards {
    static void expect(boolean condition) {
        if (!condition) {
            throw new AssertionError();
        }
    }

    static Reason refusal(Runnable call) {
        try {
            call.run();
            return null;
        } catch (GomokuException error) {
            return error.reason();
        }
    }

    static void play() {
        Gomoku.start(11, 19, 1);
        Gomoku.joga(0, 0);
        Gomoku.joga(10, 18);
    }

    static void smallStack() {
        CompletableFuture.runAsync(Hazards::play, task -> new Thread(null, task, "small", 256 << 10).start())
                .join();
    }

    static void panic() {
        expect(refusal(() -> Gomoku.setOption("debug_panic", 1)) == Reason.INTERNAL);
        expect(refusal(() -> Gomoku.joga(0, 18)) == Reason.INTERNAL);
        play();
    }

    static void secondClassLoader() throws Exception {
        URL jar = Gomoku.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar}, null)) {
            Class<?> second = loader.loadClass("gomoku.Gomoku");
            second.getMethod("start", int.class, int.class, int.class).invoke(null, 5, 5, 0);
        }
        expect(refusal(() -> Gomoku.joga(10, 18)) == Reason.OCCUPIED);
        try (Stream<Path> left = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
            expect(left.count() == 0);
        }
    }

    static void endlessSearchEndedBy(Consumer<Engine> end) throws InterruptedException {
        try (Engine engine = new Engine(11, 19)) {
            engine.setOption("node_limit", Long.MAX_VALUE);
            engine.play(9, 9);
            engine.play(10, 10);
            var search = CompletableFuture.supplyAsync(engine::search);
            while (refusal(engine::outcome) != Reason.BUSY) {
                expect(!search.isDone());
                Thread.sleep(1);
            }
            System.gc();
            end.accept(engine);
            expect(search.join().line().length > 0);
        }
    }

    public static void main(String[] args) throws Exception {
        Gomoku.setOption("node_limit", 2000);
        smallStack();
        panic();
        secondClassLoader();
        endlessSearchEndedBy(Engine::stop);
        endlessSearchEndedBy(Engine::close);
    }
}

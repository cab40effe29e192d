import gomoku.Analysis;
import gomoku.Engine;
import gomoku.Gomoku;
import gomoku.GomokuException;
import gomoku.Stopper;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Stoppers and interrupts. The searches have no end of their own, so a lost stop is a hang. */
public class Stopping {
    static final long NODES = 3000;
    /** One thread, so that a task runs only once the search before it has ended. */
    static final ExecutorService WORKER = Executors.newSingleThreadExecutor();

    static void expect(boolean condition) {
        if (!condition) {
            throw new AssertionError();
        }
    }

    static void awaitBusy(Runnable call) throws InterruptedException {
        try {
            while (true) {
                call.run();
                Thread.sleep(1);
            }
        } catch (GomokuException error) {
            expect(error.reason() == GomokuException.Reason.BUSY);
        }
    }

    static void expectWholeSearch(Engine engine, Stopper stopper) throws Exception {
        WORKER.submit(() -> engine.setOption("node_limit", NODES)).get();
        expect(WORKER.submit(() -> engine.searchUntil(stopper)).get().nodes() >= NODES);
        engine.setOption("node_limit", Long.MAX_VALUE);
    }

    /** This comes first, so that the library is loaded by an interrupted thread too. */
    static void anInterruptedThreadMovesAtOnceAndStaysInterrupted() {
        Thread.currentThread().interrupt();
        Gomoku.setOption("node_limit", Long.MAX_VALUE);
        expect(Gomoku.start(19, 10, 1) != null);
        expect(Arrays.equals(Gomoku.joga(0, 0), Gomoku.lastMove()));
        expect(Thread.interrupted());
    }

    static void aStopThatRacesItsSearchEndsThatSearchAlone(Engine engine) throws Exception {
        for (int round = 0; round < 20; round++) {
            Stopper stopper = new Stopper();
            Future<Analysis> search = WORKER.submit(() -> engine.searchUntil(stopper));
            if (round % 5 == 0) {
                awaitBusy(engine::outcome);
            }
            stopper.stop();
            expect(search.get().line().length > 0 && stopper.isStopped());
        }
        expectWholeSearch(engine, new Stopper());
    }

    static void cancellingEndsASearchAndSparesItsStopper(Engine engine) throws Exception {
        for (int round = 0; round < 20; round++) {
            Future<Analysis> search = WORKER.submit(engine::search);
            Thread.sleep(round % 2);
            expect(search.cancel(true));
            WORKER.submit(engine::outcome).get();
        }
        Stopper stopper = new Stopper();
        Future<int[]> move = WORKER.submit(() -> engine.playBestUntil(stopper));
        awaitBusy(engine::outcome);
        move.cancel(true);
        WORKER.submit(engine::undo).get();
        expect(!stopper.isStopped() && engine.stone(0, 0) != null);
        expectWholeSearch(engine, stopper);
    }

    static void theGlobalGameIsEndedLikewise() throws Exception {
        Gomoku.setOption("time_ms", 10);
        Gomoku.start(19, 10, 0);
        Future<int[]> reply = WORKER.submit(() -> joga(new Stopper(), 9, 9));
        awaitBusy(Gomoku::outcome);
        reply.cancel(true);
        expect(WORKER.submit(Gomoku::lastMove).get() != null);

        Stopper stopper = new Stopper();
        reply = WORKER.submit(() -> joga(stopper, 0, 0));
        stopper.stop();
        expect(Arrays.equals(reply.get(), Gomoku.lastMove()));
        expect(Gomoku.startUntil(stopper, 19, 10, 1) != null);
    }

    /** The call that watches for the game to be busy can itself make it so, for a moment. */
    static int[] joga(Stopper stopper, int row, int col) {
        while (true) {
            try {
                return Gomoku.jogaUntil(stopper, row, col);
            } catch (GomokuException error) {
                expect(error.reason() == GomokuException.Reason.BUSY);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        anInterruptedThreadMovesAtOnceAndStaysInterrupted();
        try (Engine engine = new Engine(19, 10)) {
            engine.setOption("node_limit", Long.MAX_VALUE);
            engine.play(9, 9);
            engine.play(0, 0);
            aStopThatRacesItsSearchEndsThatSearchAlone(engine);
            cancellingEndsASearchAndSparesItsStopper(engine);
            theGlobalGameIsEndedLikewise();
        } finally {
            WORKER.shutdownNow();
        }
    }
}

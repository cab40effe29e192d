package gomoku;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Loads the native library that the jar carries. */
final class Loader {
    private static final String NAME = "gomoku_jni";

    private Loader() {}

    static void load() {
        String platform = System.getProperty("os.name") + "-" + System.getProperty("os.arch");
        String file = System.mapLibraryName(NAME);
        String resource = "native/" + platform.toLowerCase(Locale.ROOT) + "/" + file;
        try (InputStream library = Loader.class.getResourceAsStream(resource)) {
            if (library == null) {
                System.loadLibrary(NAME);
            } else {
                loadCopy(library, file);
            }
        } catch (IOException | UnsatisfiedLinkError cause) {
            String message =
                    "gomoku could not load its native library for " + platform + ". It needs one in"
                            + " the jar and a java.io.tmpdir that can hold programs, or " + file
                            + " on java.library.path: " + cause;
            throw (UnsatisfiedLinkError) new UnsatisfiedLinkError(message).initCause(cause);
        }
    }

    /** The JVM lets only one class loader use a file, so each gets a copy of its own. */
    private static void loadCopy(InputStream library, String file) throws IOException {
        Path folder = Files.createTempDirectory("gomoku").toAbsolutePath();
        Path copy = folder.resolve(file);
        try {
            Files.copy(library, copy);
            System.load(copy.toString());
        } finally {
            Files.deleteIfExists(copy);
            Files.delete(folder);
        }
    }
}

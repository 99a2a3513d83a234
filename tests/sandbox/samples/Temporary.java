import java.io.File;
import java.nio.file.*;
import java.util.Arrays;

public class Temporary {
    public static void main(String[] arguments) throws Exception {
        File plain = File.createTempFile("abc", null);
        plain.deleteOnExit();
        if (!plain.setLastModified(5000) || !plain.setExecutable(true)) throw new Error("attributes");
        Path folder = Files.createTempDirectory("abc"), given = folder.resolve("a"), copy = Path.of("b");
        Files.copy(System.in, given);
        Files.copy(given, copy, StandardCopyOption.COPY_ATTRIBUTES);
        Files.delete(given);
        Files.delete(folder);
        new java.security.SecureRandom().nextInt();
        java.time.ZonedDateTime.now();
        java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        if (new ProcessBuilder("true").start().waitFor() != 0) throw new Error("child");
        String[] words = Files.readString(copy).trim().split(" ");
        System.out.println(Arrays.stream(words).parallel().mapToInt(Integer::parseInt).sum());
    }
}

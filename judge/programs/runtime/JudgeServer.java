import java.io.*;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;

/**
 * The server for the JVM, which cannot fork: runs each input of a batch with the program's classes loaded anew.
 *
 * Its arguments are the program's class path and its main class, which a jar need not give; repeating.py
 * describes the protocol. Whatever goes wrong ends the batch, and the judge makes an ordinary run of that
 * input. It must compile as Java 8.
 */
public final class JudgeServer {
    public static void main(String[] words) throws Exception {
        URL[] classPath = urlsOf(words[0]);
        String mainClass = !words[1].isEmpty() ? words[1]
                : new JarFile(words[0]).getManifest().getMainAttributes().getValue("Main-Class");
        byte[] bytes = new byte[System.in.available()];
        new DataInputStream(System.in).readFully(bytes);
        ByteBuffer batch = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        long runNanos = batch.getInt() * 1000L;
        int mostOutput = batch.getInt();
        long deadline = System.nanoTime() + batch.getInt() * 1000L;
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        while (batch.hasRemaining() && System.nanoTime() < deadline && new File(".").list().length == 0) {
            byte[] arguments = new byte[batch.getInt()], input = new byte[batch.getInt()];
            batch.get(arguments).get(input);
            ByteArrayInputStream in = new ByteArrayInputStream(input);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            System.setIn(new BufferedInputStream(in));
            System.setOut(new PrintStream(new BufferedOutputStream(out), true, "UTF-8"));
            long started = System.nanoTime();
            try (URLClassLoader loader = new URLClassLoader(classPath, ClassLoader.getSystemClassLoader().getParent())) {
                await(start(loader, mainClass, split(arguments)), started + runNanos);
            }
            require(out.size() < mostOutput);
            ByteBuffer reply = ByteBuffer.allocate(20 + out.size()).order(ByteOrder.nativeOrder());
            reply.putInt(out.size()).putInt((int) ((System.nanoTime() - started) / 1000)).putInt(0);
            replies.write(reply.putInt(input.length - in.available()).putInt(0).put(out.toByteArray()).array());
        }
        require(false);
    }

    private static void require(boolean condition) {
        if (!condition) Runtime.getRuntime().halt(0);
    }

    private static URL[] urlsOf(String classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String name : classPath.split(":")) {
            File place = new File(name);
            File[] files = name.endsWith("*") ? place.getParentFile().listFiles() : new File[] {place};
            for (File file : files) urls.add(file.toURI().toURL());
        }
        return urls.toArray(new URL[0]);
    }

    private static String[] split(byte[] arguments) throws IOException {
        if (arguments.length == 0) return new String[0];
        return new String(arguments, 0, arguments.length - 1, "UTF-8").split("\0", -1);
    }

    /** Gives the group that the program's own threads will join. No lambdas, which are slow to start. */
    private static ThreadGroup start(ClassLoader loader, String mainClass, String[] arguments) {
        ThreadGroup group = new ThreadGroup("main") {
            public void uncaughtException(Thread thread, Throwable error) {
                require(false);
            }
        };
        new Thread(group, "main") {
            public void run() {
                try {
                    Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
                    main.setAccessible(true);
                    main.invoke(null, (Object) arguments);
                } catch (ReflectiveOperationException error) {
                    require(false);
                }
            }
        }.start();
        return group;
    }

    private static void await(ThreadGroup group, long deadline) throws InterruptedException {
        for (Thread[] living = new Thread[1]; group.enumerate(living) > 0; ) {
            require(System.nanoTime() < deadline);
            living[0].join(10);
        }
    }
}

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Runs a program repeatedly in one JVM: see exec/in_process_server.rs.
 *
 * <pre>java TwinjudgeServer CLASS_OR_JAR</pre>
 */
public final class TwinjudgeServer {
    private static final long REPLY_MAGIC = 0x7477696e;

    /** How long a thread may take to unwind after the program has exited. */
    private static final long UNWIND_TIMEOUT_MILLISECONDS = 100;

    private static final PrintStream LOG = System.err;
    private static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.out);
    private static final BlockingQueue<String[]> REQUESTS = new LinkedBlockingQueue<>();
    private static final Thread SERVER_THREAD = Thread.currentThread();
    private static final ThreadGroup PROGRAM_THREADS = new ThreadGroup("main");
    private static final Properties INITIAL_PROPERTIES = System.getProperties();
    private static final Locale INITIAL_LOCALE = Locale.getDefault();

    /** The replacements for the fields of {@link FileDescriptor}. */
    public static FileDescriptor in, out, err;

    private static Closeable[] streams;
    private static BufferedReader lineReader;

    /** Null until the current run exits. */
    private static volatile Integer exitCode;

    public static void main(String[] arguments) throws Exception {
        String className = TwinjudgeLauncher.getMainClassName(arguments[0]);
        // A separate thread, so that it notices the client's death while a program runs.
        new Thread(TwinjudgeServer::receiveRequests).start();
        try {
            sendReply(0, true);
            while (true) {
                boolean isReusable = runProgram(className, REQUESTS.take());
                sendReply(exitCode, isReusable);
            }
        } catch (Throwable error) {
            throw abort(error.toString());
        }
    }

    /** The replacement for {@link System#exit}. The caller unwinds, and its output is discarded. */
    public static void exit(int code) {
        finishRun(code);
        throw new Error("the program has exited");
    }

    /** The replacement for {@code IO.readln}, whose own reader would keep the first run's input. */
    public static String readln() {
        if (lineReader == null) lineReader = new BufferedReader(new InputStreamReader(System.in));
        try {
            return lineReader.readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }

    public static String readln(String prompt) {
        System.out.print(prompt);
        return readln();
    }

    /** Ends the server. The client reports {@code reason}, and spawns the program instead. */
    static Error abort(String reason) {
        LOG.println(reason);
        Runtime.getRuntime().halt(1);
        return new Error(reason);
    }

    private static void receiveRequests() {
        DataInputStream channel = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        try {
            while (true) {
                byte[] request = new byte[Integer.reverseBytes(channel.readInt())];
                channel.readFully(request);
                REQUESTS.add(new String(request, 0, request.length - 1, StandardCharsets.UTF_8).split("\0", -1));
            }
        } catch (EOFException error) {
            throw abort("the client has exited");
        } catch (Throwable error) {
            throw abort(error.toString());
        }
    }

    private static void sendReply(int code, boolean isReusable) throws IOException {
        ByteBuffer reply = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
        REPLIES.write(reply.putLong(REPLY_MAGIC).putLong(code).putLong(isReusable ? 1 : 0).array());
    }

    /** Returns whether the run left no thread behind. */
    private static boolean runProgram(String className, String[] request) throws Exception {
        resetProcessState(request);
        ClassLoader loader = new TwinjudgeLoader();
        Thread main = new Thread(PROGRAM_THREADS, () -> {
            try {
                TwinjudgeLauncher.invokeMain(loader, className, Arrays.copyOfRange(request, 3, request.length));
            } catch (Throwable error) {
                Thread thread = Thread.currentThread();
                thread.getUncaughtExceptionHandler().uncaughtException(thread, error);
                finishRun(1);
            }
        }, "main");
        main.setContextClassLoader(loader);
        main.start();
        try {
            for (Thread thread; (thread = findProgramThread(false)) != null; ) thread.join();
        } catch (InterruptedException exited) {
            // `finishRun` has been called.
        }
        finishRun(0);
        Thread.interrupted();
        for (Thread thread; (thread = findProgramThread(true)) != null; ) {
            if (!thread.isDaemon()) thread.join(UNWIND_TIMEOUT_MILLISECONDS);
            if (thread.isAlive()) return false;
        }
        return ForkJoinPool.commonPool().isQuiescent();
    }

    private static void resetProcessState(String[] paths) throws IOException {
        FileInputStream stdin = new FileInputStream(paths[0]);
        // In append mode, so that a path that has gone stale cannot truncate another file.
        FileOutputStream stdout = new FileOutputStream(paths[1], true), stderr = new FileOutputStream(paths[2], true);
        streams = new Closeable[] {stdin, stdout, stderr};
        in = stdin.getFD();
        out = stdout.getFD();
        err = stderr.getFD();
        lineReader = null;
        exitCode = null;
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true, "UTF-8"));
        System.setErr(new PrintStream(new BufferedOutputStream(stderr), true, "UTF-8"));
        System.setProperties((Properties) INITIAL_PROPERTIES.clone());
        Locale.setDefault(INITIAL_LOCALE);
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            try {
                if (exitCode == null) TwinjudgeLauncher.printException(thread, error);
            } finally {
                finishRun(1);
            }
        });
    }

    /** Sets the exit code and closes the run's streams, unless that has been done. */
    private static synchronized void finishRun(int code) {
        if (exitCode != null) return;
        exitCode = code;
        for (Closeable stream : streams) {
            try {
                stream.close();
            } catch (IOException error) {
                throw abort(error.toString());
            }
        }
        SERVER_THREAD.interrupt();
    }

    /** The workers of the common pool outlive their tasks, so they do not count. */
    private static Thread findProgramThread(boolean includesDaemons) {
        Thread[] threads = new Thread[PROGRAM_THREADS.activeCount() + 16];
        for (Thread thread : Arrays.copyOf(threads, PROGRAM_THREADS.enumerate(threads))) {
            boolean isPooled = thread instanceof ForkJoinWorkerThread
                    && ((ForkJoinWorkerThread) thread).getPool() == ForkJoinPool.commonPool();
            if (!isPooled && (includesDaemons || !thread.isDaemon())) return thread;
        }
        return null;
    }
}

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.jar.JarFile;

/**
 * Starts a program as {@code java} does, but an uncaught exception in any thread ends it with exit
 * code 1. It uses no lambda, whose first use would add to the start-up time.
 *
 * <pre>java TwinjudgeLauncher CLASS_OR_JAR [ARGUMENT...]</pre>
 */
public final class TwinjudgeLauncher implements Thread.UncaughtExceptionHandler {
    /** Java 25 allows a main method that is not public, not static, or has no parameter. */
    private static final boolean ALLOWS_ANY_MAIN = Double.parseDouble(System.getProperty("java.class.version")) >= 69;

    public static void main(String[] arguments) throws Throwable {
        Thread.setDefaultUncaughtExceptionHandler(new TwinjudgeLauncher());
        String[] programArguments = Arrays.copyOfRange(arguments, 1, arguments.length);
        invokeMain(ClassLoader.getSystemClassLoader(), getMainClassName(arguments[0]), programArguments);
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        try {
            printException(thread, error);
        } finally {
            // `exit` would deadlock if the thread were a shutdown hook.
            Runtime.getRuntime().halt(1);
        }
    }

    static String getMainClassName(String entryPoint) throws IOException {
        if (!entryPoint.startsWith("/")) return entryPoint;
        try (JarFile jar = new JarFile(entryPoint)) {
            String name = jar.getManifest().getMainAttributes().getValue("Main-Class");
            if (name == null) throw new IOException("the program has no main function, or has several");
            return name;
        }
    }

    static void invokeMain(ClassLoader loader, String className, String[] arguments) throws Throwable {
        Class<?> mainClass = Class.forName(className, false, loader);
        Method main = findMain(mainClass, String[].class);
        if (main == null) main = findMain(mainClass);
        if (main == null) throw new NoSuchMethodException(className + ".main(String[]) must be public and static");
        main.setAccessible(true);
        try {
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = mainClass.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static Method findMain(Class<?> mainClass, Class<?>... parameters) {
        for (Class<?> type = mainClass; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                int modifiers = method.getModifiers();
                boolean isClassic = Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers) && parameters.length == 1;
                if (method.getName().equals("main")
                        && method.getReturnType() == void.class
                        && Arrays.equals(method.getParameterTypes(), parameters)
                        && (isClassic || ALLOWS_ANY_MAIN && !Modifier.isPrivate(modifiers))) return method;
            }
        }
        return null;
    }

    /** Prints {@code error} as the JVM does, without the frames below the program's entry point. */
    static void printException(Thread thread, Throwable error) {
        // The depth is bounded, because a chain of causes can be cyclic.
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < 8; depth++, cause = cause.getCause()) {
            StackTraceElement[] frames = cause.getStackTrace();
            int length = frames.length;
            while (length > 0 && frames[length - 1].getClassName().matches("(Twinjudge|java\\.|jdk\\.|sun\\.).*")) length--;
            cause.setStackTrace(Arrays.copyOf(frames, length));
        }
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        error.printStackTrace();
    }
}

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Defines a program's classes again for one run, so that their static fields start afresh. References
 * to process-wide state are redirected to {@link TwinjudgeServer}, which scopes it to the run.
 */
final class TwinjudgeLoader extends ClassLoader {
    /** Members that {@link TwinjudgeServer} has under the same name. */
    private static final Pattern REDIRECTED = Pattern.compile(
            "java/lang/System\\.exit|java/io/FileDescriptor\\.(in|out|err)|java/lang/IO\\.readln");

    /** Members whose effects the server can neither scope to a run nor undo. */
    private static final Pattern UNSUPPORTED = Pattern.compile(
            "java/lang/Runtime\\.(exit|halt|exec|addShutdownHook)|java/lang/Process(Builder|Handle)\\..*"
            + "|java/lang/System\\.(console|setSecurityManager|inheritedChannel|load.*)|sun/misc/.*"
            + "|java/util/logging/.*|java/(lang|util/concurrent)/.*Virtual.*|.*\\.deleteOnExit");

    private static final Map<String, byte[]> PATCHED_CLASSES = new ConcurrentHashMap<>();

    TwinjudgeLoader() {
        super(getSystemClassLoader().getParent());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // Kotlin's library has no mutable state, apart from the buffer of `readLine` in `kotlin.io`.
        if (name.startsWith("Twinjudge") || name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) {
            return getSystemClassLoader().loadClass(name);
        }
        if (!PATCHED_CLASSES.containsKey(name)) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = PATCHED_CLASSES.get(name);
        if (bytes == null) {
            try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                if (file == null) throw new ClassNotFoundException(name);
                ByteArrayOutputStream contents = new ByteArrayOutputStream();
                byte[] buffer = new byte[1 << 16];
                for (int count; (count = file.read(buffer)) > 0; ) contents.write(buffer, 0, count);
                PATCHED_CLASSES.put(name, bytes = patchConstantPool(contents.toByteArray()));
            } catch (IOException error) {
                throw TwinjudgeServer.abort("cannot load " + name + ": " + error);
            }
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    /** Appends a constant for the server's class, and makes it the owner of the redirected members. */
    private static byte[] patchConstantPool(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        // The offset of each constant's tag. The tags are in section 4.4 of the JVM specification.
        int[] offsets = new int[count];
        for (int index = 1; index < count; index++) {
            offsets[index] = end;
            switch (bytes[end]) {
                case 1: end += 3 + file.getChar(end + 1); break;
                case 7: case 8: case 16: case 19: case 20: end += 3; break;
                case 15: end += 4; break;
                case 3: case 4: case 9: case 10: case 11: case 12: case 17: case 18: end += 5; break;
                case 5: case 6: end += 9; index++; break;
                default: throw new IOException("unknown constant tag " + bytes[end]);
            }
        }
        if (count + 2 > 0xFFFF) throw new IOException("the constant pool is full");
        for (int offset : offsets) {
            int tag = offset == 0 ? 0 : bytes[offset];
            if (tag == 8 && getName(file, offsets, offset).matches("(?s).*/(dev|proc)/.*")) {
                throw TwinjudgeServer.abort("the program names a file in /dev or /proc");
            }
            if (tag != 9 && tag != 10 && tag != 11) continue;
            String owner = getName(file, offsets, offsets[file.getChar(offset + 1)]);
            String member = owner + "." + getName(file, offsets, offsets[file.getChar(offset + 3)]);
            if (UNSUPPORTED.matcher(member).matches()) throw TwinjudgeServer.abort("the program uses " + member.replace('/', '.'));
            if (REDIRECTED.matcher(member).matches()) file.putChar(offset + 1, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream writer = new DataOutputStream(patched);
        writer.write(bytes, 0, end);
        writer.writeByte(1);
        writer.writeUTF(TwinjudgeServer.class.getName());
        writer.writeByte(7);
        writer.writeShort(count);
        writer.write(bytes, end, bytes.length - end);
        return patched.toByteArray();
    }

    /** The text that the class, string or name-and-type constant at {@code offset} refers to. */
    private static String getName(ByteBuffer file, int[] offsets, int offset) {
        int textOffset = offsets[file.getChar(offset + 1)];
        return new String(file.array(), textOffset + 3, file.getChar(textOffset + 1), StandardCharsets.UTF_8);
    }
}
